// SPDX-License-Identifier: GPL-3.0-or-later
// What front/reductions.c puts before a directive that has reductions.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "gcc/cxx.h"
#include "read/markers.h"

// ---- Classes ----

static bool is_probe(tree decl) {
  return VAR_P(decl) && DECL_NAME(decl) &&
         startswith(IDENTIFIER_POINTER(DECL_NAME(decl)), PROBE_PREFIX);
}

void answer_probe(void *declared, void *) {
  tree decl = (tree)declared;
  if (!is_probe(decl) || !POINTER_TYPE_P(TREE_TYPE(decl)))
    return;
  DECL_ARTIFICIAL(decl) = DECL_IGNORED_P(decl) = true;
  long code = strtol(IDENTIFIER_POINTER(DECL_NAME(decl)) + strlen(PROBE_PREFIX), NULL, 10);
  declare_class_reduction(DECL_SOURCE_LOCATION(decl), TREE_TYPE(TREE_TYPE(decl)), (tree_code)code);
}

bool remove_probe(tree *slot) {
  if (TREE_CODE(*slot) != DECL_EXPR || !is_probe(DECL_EXPR_DECL(*slot)))
    return false;
  *slot = build_empty_stmt(EXPR_LOCATION(*slot));
  return true;
}

// ---- original(sharing) ----

static vec<tree> originals; // The markers for the construct that follows.

bool read_original_marker(tree *slot) {
  if (tag_of(*slot) != MARK_ORIGINAL)
    return false;
  originals.safe_push(*slot);
  *slot = build_empty_stmt(EXPR_LOCATION(*slot));
  return true;
}

// A member has a nameless variable that stands for it.
static bool is_named(tree decl, const char *name) {
  if (lang_GNU_Fortran() && DECL_P(decl)) // A dummy array has a stand-in too.
    decl = lang_hooks.decls.omp_report_decl(decl);
  if (DECL_P(decl) && DECL_HAS_VALUE_EXPR_P(decl) && !DECL_NAME(decl))
    decl = DECL_VALUE_EXPR(decl);
  while (INDIRECT_REF_P(decl) || CONVERT_EXPR_P(decl))
    decl = TREE_OPERAND(decl, 0);
  if (TREE_CODE(decl) == COMPONENT_REF)
    decl = TREE_OPERAND(decl, 1);
  return DECL_P(decl) && DECL_NAME(decl) && id_equal(DECL_NAME(decl), name);
}

static void apply_original(region *r, tree marker) {
  const char *name = string_operand(marker, 0);
  bool is_private = integer_onep(integer_operand(marker, 1, "original"));
  unsigned found = 0;
  FOR_EACH_CLAUSE (c, r) {
    if (c->kind == CLAUSE_REDUCTION && is_named(clause_variable(c), name)) {
      c->modifiers |= is_private ? MOD_PRIVATE_ORIGINAL : MOD_SHARED_ORIGINAL;
      found++;
    }
  }
  if (found != 1 && !seen_error())
    sorry_at(r->location, "omp-lite cannot tell which %qs has the %<original%> modifier", name);
}

void apply_original_markers(region *r) {
  for (tree marker : originals)
    if (r)
      apply_original(r, marker);
  originals.truncate(0);
}
