// SPDX-License-Identifier: GPL-3.0-or-later
// The reader's walk. It runs before any of the function is gimplified, and meets every directive
// and every jump.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "ir/walk.h"
#include "read/marked-maps.h"
#include "read/markers.h"
#include "read/noted.h"
#include "read/read.h"
#include "read/reader.h"
#include "read/workshare/repair.h"

// Each level of nesting costs stack in GCC's gimplifier as well as here.
enum { MAX_NESTING = 2000 };

static void drop(tree *slot) {
  *slot = VOID_TYPE_P(TREE_TYPE(*slot) ?: void_type_node) ? build_empty_stmt(input_location)
                                                          : build_zero_cst(TREE_TYPE(*slot));
}

// To the rules that the reader applies, a transformation's loops are ordinary ones.
static void read_contents(code_walk *walk, region *r) {
  static unsigned depth;
  if (++depth > MAX_NESTING) {
    error("OpenMP constructs are nested more than %d deep", MAX_NESTING);
    ANCHORED_BODY(r->anchor) = build_empty_stmt(input_location);
  }
  walk_operands(walk, r, r->outer);
  walk_code(walk, &ANCHORED_BODY(r->anchor), has_trait(r, TRANSFORMS) ? r->outer : r);
  depth--;
}

static void read_construct(code_walk *walk, tree *slot, region *outer) {
  if (prepare_loop_construct(slot, outer) || hoist_launch_clauses(slot) || split_dispatch(slot))
    return walk_code(walk, slot, outer);
  region *r = read_directive(*slot, outer);
  *slot = r->anchor;
  input_location = r->location;
  read_contents(walk, r);
}

static void read_gcc_directive(code_walk *walk, tree *slot, region *in) {
  tree_code code = TREE_CODE(*slot);
  // A mapper is of use only to the front end, and `cache` is a hint.
  if (code == OMP_DECLARE_MAPPER || code == OACC_CACHE) {
    drop(slot);
  } else if (code == OMP_STRUCTURED_BLOCK) {
    read_intervening_code(walk, slot, in);
  } else if (code == OMP_METADIRECTIVE) {
    *slot = resolve_metadirective(*slot, in);
    walk_code(walk, slot, in);
  } else if (directive_of(*slot) == DIR_NONE) {
    sorry("omp-lite does not lower %qs yet", get_tree_code_name(code));
    drop(slot);
  } else {
    read_construct(walk, slot, in);
  }
}

static tree current_block;

static void read_block(code_walk *walk, tree block, region *in) {
  tree outer = current_block;
  current_block = block;
  walk_parts(walk, block, in);
  current_block = outer;
}

static void visit(code_walk *walk, tree *slot, region *in) {
  tree t = *slot;
  if (region_of(t) || answer_device_test(slot) || read_statement_marker(slot) ||
      read_allocate_marker(slot, current_block))
    return;
  if (read_mapper(slot) || read_map_marker(slot) || remove_probe(slot) ||
      read_original_marker(slot) || read_default_marker(slot))
    return;
  if (resolve_marked_metadirective(slot, in))
    return walk_code(walk, slot, in);
  if (is_gcc_directive(t))
    return read_gcc_directive(walk, slot, in);
  if (directive_of(t) != DIR_NONE)
    return read_construct(walk, slot, in);
  note_jumps(t, in);
  if (VAR_P(t))
    check_thread_static(t);
  if (TREE_CODE(t) == SWITCH_EXPR)
    read_switch_body(walk, t, in);
  else if (TREE_CODE(t) == BIND_EXPR)
    read_block(walk, t, in);
  else
    walk_parts(walk, t, in);
}

void read_function(void) {
  tree *body = function_tree.body;
  forget_map_markers();
  forget_default_markers();
  keep_replay_marker(NULL_TREE); // An error may have left one without its task.
  read_notes(body);
  read_loop_markers(body);
  repair_workshares(body);
  convert_nested_functions(body);
  code_walk walk(visit);
  walk_code(&walk, body, NULL);
  check_jumps();
  apply_original_markers(NULL);
  link_regions();
}

void start_reading(const char *plugin) {
  protect_iterator_chains();
  register_callback(plugin, PLUGIN_ATTRIBUTES, register_allocate_attribute, NULL);
  register_callback(plugin, PLUGIN_ATTRIBUTES, register_variant_attribute, NULL);
  register_callback(plugin, PLUGIN_ATTRIBUTES, register_groupprivate_attribute, NULL);
  if (lang_GNU_Fortran())
    register_callback(plugin, PLUGIN_ALL_IPA_PASSES_START, align_static_variables, NULL);
  if (lang_GNU_CXX()) {
    register_callback(plugin, PLUGIN_START_UNIT, let_markers_take_objects, NULL);
    register_callback(plugin, PLUGIN_PRE_GENERICIZE, reveal_bounds, NULL);
    register_callback(plugin, PLUGIN_FINISH_DECL, answer_probe, NULL);
  }
  if (lang_GNU_CXX() && flag_openmp)
    register_callback(plugin, PLUGIN_PRE_GENERICIZE, note_accessors, NULL);
}
