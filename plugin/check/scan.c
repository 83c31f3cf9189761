// SPDX-License-Identifier: GPL-3.0-or-later
// Reads a function's GENERIC into the region tree. One walk meets every construct, every use of
// a variable and every branch. It runs before any of the function is gimplified, so a variable can
// still be made addressable, and jumps into a region from anywhere can be seen.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "check/check.h"
#include "variants/variants.h"
#include "rewrite/rewrite.h"

// Each level of nesting costs stack in GCC's gimplifier as well as here.
enum { MAX_NESTING = 2000 };

struct branch {
  tree label; // None for a return.
  region *from;
  location_t location;
  tree intervening_code;
};

struct open_switch {
  region *in;
  location_t location;
  bool reported;
};

static struct {
  hash_map<tree, region *> *homes; // Of the labels and variables that are declared in a region.
  hash_set<tree> *evaluated;       // Nodes that are evaluated once, however often they appear.
  vec<branch> branches;
  open_switch *innermost_switch;
  tree intervening_code;                // Between the loops of a nest, if that is being read.
  hash_map<tree, tree> *labels_between; // The intervening code of each label that is in some.
  const vec<tree> *skipped;             // Variables whose uses do not count.
} reader;

region *declaring_region(tree decl) {
  region **home = reader.homes->get(decl);
  return home ? *home : NULL;
}

static void declare(tree decl, region *r) {
  // No region spans a suspension, so its variables need not be in the frame, which threads share.
  if (r && is_in_coroutine_frame(decl) && !find_variable(r, decl))
    DECL_HAS_VALUE_EXPR_P(decl) = false;
  if (VAR_P(decl))
    unshare_value_expr(decl);
  if (!r || DECL_EXTERNAL(decl) || reader.homes->get(decl))
    return;
  // A privatised member is declared inside the construct whose clause names it.
  for (const region *leaf = r; leaf && VAR_P(decl); leaf = combined_outer(leaf))
    if (find_variable(leaf, decl))
      return;
  reader.homes->put(decl, r);
}

static void note_synchronisation(region *r) {
  for (; r && !r->may_synchronise; r = r->outer)
    r->may_synchronise = true;
}

static void report_branch(location_t location, const region *from, const region *to) {
  const region *around = to;
  while (around && around != from)
    around = around->outer;
  auto_diagnostic_group group;
  if (around == from) {
    error_at(location, "jump into the body of a %qs construct", spelling(to));
    inform(to->location, "the %qs construct is here", spelling(to));
  } else {
    error_at(location, "jump out of the body of a %qs construct", spelling(from));
    note_enclosing(from);
  }
}

static void add_branch(tree label, region *r) {
  reader.branches.safe_push({label, r, input_location, reader.intervening_code});
}

static void check_branch(const branch &jump) {
  tree *between = reader.labels_between->get(jump.label);
  if (declaring_region(jump.label) != jump.from)
    report_branch(jump.location, jump.from, declaring_region(jump.label));
  else if ((between ? *between : NULL_TREE) != jump.intervening_code)
    error_at(jump.location, "jump %s the code between two loops of a nest",
             between ? "into" : "out of");
}

static void read_label(tree label, region *r) {
  declare(label, r);
  if (reader.intervening_code)
    reader.labels_between->put(label, reader.intervening_code);
}

// The front end has moved it into the innermost loop's body, and marked it only for this check.
static void read_intervening_code(tree *slot, region *r) {
  tree outer = reader.intervening_code;
  reader.intervening_code = *slot;
  *slot = TREE_OPERAND(*slot, 0);
  read_tree(slot, r);
  reader.intervening_code = outer;
}

static void read_switch(tree stmt, region *r) {
  read_tree(&SWITCH_COND(stmt), r);
  open_switch opened = {r, input_location, false};
  open_switch *outer = reader.innermost_switch;
  reader.innermost_switch = &opened;
  read_tree(&SWITCH_BODY(stmt), r);
  reader.innermost_switch = outer;
}

static void read_case_label(region *r) {
  open_switch *owner = reader.innermost_switch;
  if (owner && owner->in != r && !owner->reported) {
    owner->reported = true;
    report_branch(owner->location, owner->in, r);
  }
}

// The expressions that a declaration of this type evaluates.
static void read_sizes(tree type, region *r) {
  for (; type && (POINTER_TYPE_P(type) || TREE_CODE(type) == ARRAY_TYPE); type = TREE_TYPE(type)) {
    if (TREE_CODE(type) == ARRAY_TYPE && TYPE_DOMAIN(type)) {
      read_tree(&TYPE_MAX_VALUE(TYPE_DOMAIN(type)), r);
      read_tree(&TYPE_SIZE_UNIT(type), r);
    }
  }
  if (type && RECORD_OR_UNION_TYPE_P(type))
    read_tree(&TYPE_SIZE_UNIT(type), r);
}

// A nested function's jumps count as made from where it is defined.
static void read_non_local_jumps(tree decl, region *r) {
  auto_vec<tree> jumps;
  list_non_local_jumps(decl, &jumps);
  for (tree jump : jumps)
    reader.branches.safe_push({GOTO_DESTINATION(jump), r, EXPR_LOC_OR_LOC(jump, input_location),
                               reader.intervening_code});
}

static void read_declaration(tree decl, region *r) {
  if (!DECL_P(decl) || error_operand_p(decl))
    return;
  read_non_local_jumps(decl, r);
  if (VAR_P(decl) && !DECL_NAME(decl) && !DECL_HAS_VALUE_EXPR_P(decl)) { // No block need list it.
    declare(decl, r);
    reader.evaluated->add(decl);
  }
  read_sizes(TREE_TYPE(decl), r);
  if (VAR_P(decl) && !is_global_var(decl))
    read_tree(&DECL_INITIAL(decl), r);
}

tree allocate_directive_of(tree decl) {
  bool is_local = flag_openmp && VAR_P(decl) && !is_global_var(decl);
  tree attribute = is_local ? lookup_attribute("omp allocate", DECL_ATTRIBUTES(decl)) : NULL_TREE;
  return attribute ? TREE_VALUE(attribute) : NULL_TREE;
}

static void read_allocate_directives(tree block, region *r) {
  for (tree decl = BIND_EXPR_VARS(block); decl; decl = DECL_CHAIN(decl)) {
    if (tree directive = allocate_directive_of(decl)) {
      read_tree(&TREE_PURPOSE(directive), r);
      check_allocate_directive(decl, r);
    }
  }
}

static void read_block(tree block, region *r) {
  bool shares_list =
      BIND_EXPR_BLOCK(block) && BLOCK_VARS(BIND_EXPR_BLOCK(block)) == BIND_EXPR_VARS(block);
  for (tree *link = &BIND_EXPR_VARS(block); *link;) {
    tree decl = *link;
    // C lists a compound literal in a combined directive's clause inside the construct. It is
    // evaluated outside, where the gimplifier will declare it.
    if (r && reader.evaluated->contains(decl)) {
      *link = DECL_CHAIN(decl);
      DECL_CHAIN(decl) = NULL_TREE;
      continue;
    }
    separate_result_length(decl);
    if (VAR_P(decl))
      declare(decl, r);
    link = &DECL_CHAIN(decl);
  }
  if (shares_list)
    BLOCK_VARS(BIND_EXPR_BLOCK(block)) = BIND_EXPR_VARS(block);
  read_tree(&BIND_EXPR_BODY(block), r);
  read_allocate_directives(block, r);
}

void read_iterators(tree clause, region *r) {
  for (tree iterator = iterators_of(clause); iterator; iterator = next_iterator(iterator)) {
    declare(TREE_VEC_ELT(iterator, 0), r);
    for (int part = 1; part <= 4; part++)
      read_tree(&TREE_VEC_ELT(iterator, part), r);
  }
}

static void read_operands(tree expr, region *r) {
  for (int i = 0; i < TREE_OPERAND_LENGTH(expr); i++)
    read_tree(&TREE_OPERAND(expr, i), r);
}

bool is_variable(tree t) {
  return VAR_P(t) || TREE_CODE(t) == PARM_DECL || TREE_CODE(t) == RESULT_DECL;
}

static void notice_use(tree decl, region *r, bool written) {
  if (!reader.skipped || !reader.skipped->contains(decl))
    notice_variable(r, decl, written);
}

static void notice_store(tree stored, region *r) {
  while (handled_component_p(stored) || CONVERT_EXPR_P(stored))
    stored = TREE_OPERAND(stored, 0);
  if (is_variable(stored)) {
    separate_array_bound(r, stored);
    notice_use(stored, r, true);
  } else if (TREE_CODE(stored) == COMPOUND_EXPR) { // These are lvalues in C++.
    notice_store(TREE_OPERAND(stored, 1), r);
  } else if (TREE_CODE(stored) == COND_EXPR) {
    notice_store(TREE_OPERAND(stored, 1), r);
    notice_store(TREE_OPERAND(stored, 2), r);
  } else if (UNARY_CLASS_P(stored) || BINARY_CLASS_P(stored)) { // Either may be the object.
    for (int i = 0; i < TREE_OPERAND_LENGTH(stored); i++)
      notice_store(TREE_OPERAND(stored, i), r);
  }
}

static void read_assignment(tree expr, region *r) {
  read_tree(&TREE_OPERAND(expr, 1), r);
  read_tree(&TREE_OPERAND(expr, 0), r);
  notice_store(TREE_OPERAND(expr, 0), r);
}

static void read_asm(tree stmt, region *r) {
  read_operands(stmt, r);
  for (tree output = ASM_OUTPUTS(stmt); output; output = TREE_CHAIN(output))
    notice_store(TREE_VALUE(output), r);
  for (tree label = ASM_LABELS(stmt); label; label = TREE_CHAIN(label))
    add_branch(TREE_VALUE(label), r);
  note_synchronisation(r);
}

enum directive directive_of_call(tree call) {
  tree callee = get_callee_fndecl(call);
  if (!callee || !fndecl_built_in_p(callee, BUILT_IN_NORMAL))
    return DIR_NONE;
  switch (DECL_FUNCTION_CODE(callee)) {
  case BUILT_IN_GOMP_BARRIER: return DIR_BARRIER;
  case BUILT_IN_GOMP_CANCEL: return DIR_CANCEL;
  case BUILT_IN_GOMP_CANCELLATION_POINT: return DIR_CANCELLATION_POINT;
  case BUILT_IN_GOMP_TASKWAIT: return DIR_TASKWAIT;
  case BUILT_IN_GOMP_TASKYIELD: return DIR_TASKYIELD;
  default: return DIR_NONE;
  }
}

static bool refuse_openacc(void) {
  static bool reported;
  if (flag_openacc && !reported)
    sorry("omp-lite cannot be combined with %<-fopenacc%>; compile this file without the plugin");
  reported = true;
  return flag_openacc;
}

static void read_call(tree call, region *r) {
  read_operands(call, r);
  enum directive directive = directive_of_call(call);
  if (directive != DIR_NONE)
    check_nesting(new_region(directive, call, input_location, r));
  else if (tree callee = r ? get_callee_fndecl(call) : NULL_TREE)
    check_call(callee, r);
  if (!(call_expr_flags(call) & (ECF_CONST | ECF_NORETURN)))
    note_synchronisation(r);
}

// C++'s AGGR_INIT_EXPR. It names a temporary to construct, which is never declared, and never used,
// if the object is constructed somewhere else.
static void read_constructor_call(tree call, region *r) {
  enum { SLOT_OPERAND = 2 };
  for (int i = 0; i < TREE_OPERAND_LENGTH(call); i++) {
    tree *operand = &TREE_OPERAND(call, i);
    if (i != SLOT_OPERAND || !*operand || !VAR_P(*operand) || DECL_NAME(*operand))
      read_tree(operand, r);
  }
  note_synchronisation(r);
}

static bool is_combined(tree stmt, const region *r) {
  switch (r->directive) {
  case DIR_PARALLEL: return OMP_PARALLEL_COMBINED(stmt);
  case DIR_TEAMS: return OMP_TEAMS_COMBINED(stmt);
  case DIR_TARGET: return OMP_TARGET_COMBINED(stmt);
  default: return has_trait(r, LOOPS) && !OMP_FOR_INIT(stmt);
  }
}

// C++ leaves these at a line of the loop's body, where gcov would count their code as the user's.
static bool is_located_in_body(tree stmt, const region *outer) {
  if (!lang_GNU_CXX() || !outer || !has_trait(outer, LOOPS))
    return false;
  return TREE_CODE(stmt) == OMP_SCAN ? !OMP_SCAN_CLAUSES(stmt)
                                     : TREE_CODE(stmt) == OMP_PARALLEL && outer->is_combined;
}

static void read_construct(tree *slot, region *outer) {
  if (outer && outer->depth + 1 == MAX_NESTING) {
    error("OpenMP constructs are nested more than %d deep", MAX_NESTING);
    return;
  }
  if (prepare_loop_construct(slot, outer) || hoist_launch_clauses(slot)) {
    read_tree(slot, outer);
    return;
  }
  tree stmt = *slot;
  if (is_located_in_body(stmt, outer))
    SET_EXPR_LOCATION(stmt, input_location = outer->location);
  region *r = new_region(directive_of(stmt), stmt, input_location, outer);
  r->is_combined = is_combined(stmt, r);
  if (r->directive == DIR_LOOP)
    r->binding = loop_binding(stmt, outer);
  check_nesting(r);
  // The leaf inside `parallel masked taskloop` may share what the filter uses.
  bool body_first = r->directive == DIR_MASKED;
  if (!body_first)
    read_clauses(r);
  check_clauses(r);
  if (has_trait(r, LOOPS))
    read_loop_headers(r);
  if (tree *body = body_slot(r))
    read_tree(body, r);
  if (body_first)
    read_clauses(r);
  finish_sharing(r);
  add_load(r);
  check_finished(r);
}

static void read_directive(tree *slot, region *r) {
  tree_code code = TREE_CODE(*slot);
  // A mapper's declaration is of use only to the front end.
  if (refuse_openacc() || code == OMP_DECLARE_MAPPER) {
    *slot = build_empty_stmt(input_location);
  } else if (code == OMP_STRUCTURED_BLOCK) {
    read_intervening_code(slot, r);
  } else if (code == OMP_METADIRECTIVE) {
    *slot = resolve_metadirective(*slot, r);
    read_tree(slot, r);
  } else if (replace_transformation(slot, r)) {
    read_tree(slot, r);
  } else if (directive_of(*slot) == DIR_NONE) {
    sorry("omp-lite does not lower %qs yet", get_tree_code_name(code));
    *slot = build_empty_stmt(input_location);
  } else {
    read_construct(slot, r);
  }
}

static void read_expression(tree *slot, region *r) {
  tree expr = *slot;
  switch (TREE_CODE(expr)) {
  case BIND_EXPR: return read_block(expr, r);
  case DECL_EXPR: return read_declaration(DECL_EXPR_DECL(expr), r);
  case TARGET_EXPR: declare(TARGET_EXPR_SLOT(expr), r); gcc_fallthrough();
  case SAVE_EXPR:
    if (!reader.evaluated->add(expr))
      read_operands(expr, r);
    return;
  case LABEL_EXPR: return read_label(LABEL_EXPR_LABEL(expr), r);
  case SWITCH_EXPR: return read_switch(expr, r);
  case CASE_LABEL_EXPR: return read_case_label(r);
  case GOTO_EXPR:
    if (TREE_CODE(GOTO_DESTINATION(expr)) == LABEL_DECL)
      add_branch(GOTO_DESTINATION(expr), r);
    return read_operands(expr, r);
  case RETURN_EXPR:
    if (r)
      report_branch(input_location, r, NULL);
    return read_operands(expr, r);
  case MODIFY_EXPR:
  case INIT_EXPR:
  case PREINCREMENT_EXPR:
  case PREDECREMENT_EXPR:
  case POSTINCREMENT_EXPR:
  case POSTDECREMENT_EXPR: return read_assignment(expr, r);
  case CALL_EXPR: return read_call(expr, r);
  case ASM_EXPR: return read_asm(expr, r);
  case OMP_ATOMIC:
  case OMP_ATOMIC_READ:
  case OMP_ATOMIC_CAPTURE_OLD:
  case OMP_ATOMIC_CAPTURE_NEW:
    if (!refuse_openacc())
      check_nesting(new_region(DIR_ATOMIC, expr, input_location, r));
    return read_operands(expr, r);
  default: break;
  }
  if (VL_EXP_CLASS_P(expr))
    read_constructor_call(expr, r);
  else if (is_directive(expr))
    read_directive(slot, r);
  else if (!answer_device_test(slot))
    read_operands(expr, r);
}

void read_tree(tree *slot, region *r) {
  tree t = *slot;
  if (!t || error_operand_p(t))
    return;
  if (EXPR_P(t)) {
    if (TREE_THIS_VOLATILE(t) && REFERENCE_CLASS_P(t))
      note_synchronisation(r);
    location_t outer_location = input_location;
    if (EXPR_HAS_LOCATION(t))
      input_location = EXPR_LOCATION(t);
    read_expression(slot, r);
    input_location = outer_location;
  } else if (is_variable(t)) {
    if (TREE_THIS_VOLATILE(t))
      note_synchronisation(r);
    notice_use(t, r, false);
  } else if (TREE_CODE(t) == STATEMENT_LIST) {
    for (tree_stmt_iterator i = tsi_start(t); !tsi_end_p(i); tsi_next(&i))
      read_tree(tsi_stmt_ptr(i), r);
  } else if (TREE_CODE(t) == CONSTRUCTOR) {
    for (unsigned i = 0; i < CONSTRUCTOR_NELTS(t); i++)
      read_tree(&CONSTRUCTOR_ELT(t, i)->value, r);
  } else if (TREE_CODE(t) == TREE_LIST) { // The operands of an asm.
    read_tree(&TREE_VALUE(t), r);
    read_tree(&TREE_CHAIN(t), r);
  }
}

void read_tree_except(tree *slot, region *r, const vec<tree> &skipped) {
  const vec<tree> *outer = reader.skipped;
  reader.skipped = &skipped;
  read_tree(slot, r);
  reader.skipped = outer;
}

void analyse_function(tree *body) {
  hash_map<tree, tree> labels_between;
  hash_map<tree, region *> homes;
  hash_set<tree> evaluated;
  forget_regions();
  convert_nested_functions(body);
  reader.homes = &homes;
  reader.evaluated = &evaluated;
  reader.labels_between = &labels_between;
  read_tree(body, NULL);
  for (const branch &jump : reader.branches)
    check_branch(jump);
  reader.branches.release();
  reader = {};
}
