// SPDX-License-Identifier: GPL-3.0-or-later
// Adds prefetches to loops whose misses the processor does not foresee. The files prefetch-*.c each
// know one shape of loop. Whether a shape gains depends on the data and the machine, and a loop
// that is in the cache loses up to a third, so stints.c has each thread try both ways and keep the
// faster.
//
// The pass runs after the vectoriser, which a prefetch would stop, and before addresses are
// rewritten for the target's addressing modes.
#include "gcc/bridge.h"

#include "tree-data-ref.h"

#include "ir/region.h"
#include "emit/emit.h"
#include "emit/portable.h"
#include "ir/remarks.h"
#include "options/options.h"
#include "passes/passes.h"
#include "passes/prefetch.h"

// Changing a loop takes time in proportion to its whole function.
enum { MOST_LOOPS = 8 };

static const char prefetch_attribute[] = "omp_lite prefetch";

static const struct shape {
  bool (*prefetch)(stints *);
  unsigned fewest_iterations, full_stint;
  bool is_slow; // So that starting a stint is lost in the time of a few iterations.
  const char *what;
} shapes[] = {
    {prefetch_for_atomics, 1 << 9, 1 << 12, true, "for later atomic operations"},
    // A cursor reaches its next line only after many others have moved. With few items to a bucket
    // that line is another thread's, whose loss this thread's trial cannot see.
    {prefetch_past_cursors, 1 << 17, 1 << 16, false, "past its cursors"},
    {prefetch_rows, 1 << 6, 1 << 9, false, "the rows that follow"},
};

// A sanitizer should see just the program's own accesses.
void allow_prefetching(tree function) {
  if (optimize >= 2 && !optimize_size && !flag_sanitize && !has_option(OPTION_NO_PREFETCH))
    add_attribute(function, prefetch_attribute, NULL_TREE);
}

// ---- What the shapes share ----

gassign *as_load(gimple *stmt) {
  return gimple_assign_load_p(stmt) && !gimple_has_volatile_ops(stmt) ? as_a<gassign *>(stmt)
                                                                      : NULL;
}

gassign *as_store(gimple *stmt) {
  bool is_plain = is_gimple_assign(stmt) && !gimple_has_volatile_ops(stmt);
  return is_plain && gimple_store_p(stmt) ? as_a<gassign *>(stmt) : NULL;
}

static bool has_ordinary_address(tree reference) {
  tree base = get_base_address(reference);
  return base && ADDR_SPACE_GENERIC_P(TYPE_ADDR_SPACE(TREE_TYPE(base))) &&
         (TREE_CODE(base) == MEM_REF || (VAR_P(base) && !DECL_HARD_REGISTER(base))) &&
         !may_be_nonaddressable_p(reference);
}

tree address_of_reference(tree reference) {
  if (!has_ordinary_address(reference))
    return NULL_TREE;
  poly_int64 bits, position;
  tree offset;
  machine_mode mode;
  int is_unsigned, is_reversed, is_volatile = 0;
  tree base = get_inner_reference(reference, &bits, &position, &offset, &mode, &is_unsigned,
                                  &is_reversed, &is_volatile);
  tree address =
      TREE_CODE(base) == MEM_REF
          ? binary(PLUS_EXPR, fold_convert(sizetype, TREE_OPERAND(base, 0)), TREE_OPERAND(base, 1))
          : fold_convert(sizetype, build_fold_addr_expr(base));
  address = binary(PLUS_EXPR, address, size_int(bits_to_bytes_round_down(position)));
  return offset ? binary(PLUS_EXPR, address, offset) : address;
}

bool are_within(tree address, tree other, unsigned bytes) {
  tree parts[2], constants[2];
  split_constant_offset(address, &parts[0], &constants[0]);
  split_constant_offset(other, &parts[1], &constants[1]);
  return operand_equal_p(parts[0], parts[1]) &&
         wi::ltu_p(wi::abs(wi::to_wide(constants[0]) - wi::to_wide(constants[1])), bytes);
}

bool find_stream(class loop *loop, gimple *stmt, tree reference, stream *found) {
  innermost_loop_behavior moves;
  if (!has_ordinary_address(reference) || !dr_analyze_innermost(&moves, reference, loop, stmt) ||
      !cst_and_fits_in_hwi(moves.step))
    return false;
  tree base = binary(PLUS_EXPR, fold_convert(sizetype, moves.base_address), moves.offset);
  *found = {binary(PLUS_EXPR, base, moves.init), int_cst_value(moves.step)};
  return true;
}

struct derivation {
  const class loop *loop;
  tree source;
  hash_set<tree> seen;
};

static tree find_source(tree *slot, int *, void *data) {
  derivation *d = (derivation *)data;
  if (*slot == d->source)
    return *slot;
  gimple *stmt = TREE_CODE(*slot) == SSA_NAME ? SSA_NAME_DEF_STMT(*slot) : NULL;
  if (!stmt || !gimple_bb(stmt) || !flow_bb_inside_loop_p(d->loop, gimple_bb(stmt)))
    return NULL_TREE;
  if (d->source && (!is_gimple_assign(stmt) || gimple_vuse(stmt)))
    return NULL_TREE;
  if (is_a<gphi *>(stmt) && gimple_bb(stmt) == d->loop->header)
    return *slot;
  use_operand_p use;
  ssa_op_iter i;
  FOR_EACH_PHI_OR_STMT_USE (use, stmt, i, SSA_OP_USE) {
    tree operand = USE_FROM_PTR(use);
    if (tree found = walk_tree(&operand, find_source, d, &d->seen))
      return found;
  }
  return NULL_TREE;
}

bool derives_from(const class loop *loop, tree expr, tree source) {
  derivation d;
  d.loop = loop;
  d.source = source;
  return walk_tree(&expr, find_source, &d, &d.seen);
}

// ---- The pass ----

// Fails if the loop has a cycle that is no loop.
static bool list_statements(stints *s) {
  basic_block *blocks = get_loop_body_in_dom_order(s->loop);
  bool is_reducible = true;
  for (unsigned n = 0; n < s->loop->num_nodes; n++) {
    is_reducible &= !(blocks[n]->flags & BB_IRREDUCIBLE_LOOP);
    if (blocks[n]->loop_father == s->loop)
      for (gimple_stmt_iterator i = gsi_start_nondebug_after_labels_bb(blocks[n]); !gsi_end_p(i);
           gsi_next_nondebug(&i))
        s->body.safe_push(gsi_stmt(i));
  }
  free(blocks);
  return is_reducible;
}

static bool find_counted_exit(stints *s) {
  auto_vec<edge> exits = get_loop_exit_edges(s->loop);
  for (edge exit : exits)
    if (exit->src->loop_father == s->loop && (s->iterations = count_iterations(s->loop, exit))) {
      s->exit = exit;
      return true;
    }
  return false;
}

static void report(const stints *s, const shape *shape) {
  if (dump_file)
    fprintf(dump_file, "loop %d: prefetches %s\n", s->loop->num, shape->what);

  remark_optimised(construct_of_function(cfun->decl),
                   "a loop prefetches %s, while that is measured to be faster", shape->what);
}

// Whether a counted loop that makes no calls is around it. It may then run often and briefly, as
// over one row of a sparse matrix, where just starting a stint costs up to a quarter.
static bool is_in_tight_nest(const stints *s) {
  stints outer = {};
  outer.loop = loop_outer(s->loop);
  bool is_tight = loop_depth(outer.loop) && list_statements(&outer) && find_counted_exit(&outer);
  for (gimple *stmt : outer.body)
    is_tight &= !is_gimple_call(stmt) || !gimple_has_side_effects(stmt);
  outer.body.release();
  return is_tight;
}

static bool may_pay(const stints *s, const shape *shape) {
  HOST_WIDE_INT most = get_likely_max_loop_iterations_int(s->loop);
  return (most < 0 || most >= shape->fewest_iterations) &&
         (shape->is_slow || TREE_CONSTANT(s->iterations) || !is_in_tight_nest(s));
}

static bool try_shapes(stints *s) {
  for (const shape &shape : shapes) {
    s->fewest = shape.fewest_iterations;
    s->full = shape.full_stint;
    if ((has_option(OPTION_FORCE) || may_pay(s, &shape)) && shape.prefetch(s)) {
      report(s, &shape);
      divide_into_stints(s);
      return true;
    }
  }
  return false;
}

static bool prefetch_in(class loop *loop) {
  stints s = {};
  s.loop = loop;
  s.reserve = 1;
  bool is_changed = list_statements(&s) && find_counted_exit(&s) && try_shapes(&s);
  s.body.release();
  return is_changed;
}

// Values could not be kept for longer there, nor blocks be split at will.
static bool has_abnormal_flow(void) {
  basic_block block;
  FOR_EACH_BB_FN (block, cfun)
    if (bb_has_abnormal_pred(block))
      return true;
  return cfun->can_throw_non_call_exceptions;
}

void add_prefetches(void) {
  if (!lookup_attribute(prefetch_attribute, DECL_ATTRIBUTES(cfun->decl)) || flag_sanitize ||
      has_option(OPTION_NO_PREFETCH) || !has_portable_code() || !targetm.have_tls ||
      !targetm.have_prefetch() || has_abnormal_flow())
    return;
  gcc_assert(loops_state_satisfies_p(LOOPS_NORMAL | LOOP_CLOSED_SSA));
  calculate_dominance_info(CDI_DOMINATORS);
  unsigned changed = 0;
  for (unsigned i = 1, count = number_of_loops(cfun); i < count && changed < MOST_LOOPS; i++) {
    class loop *loop = get_loop(cfun, i);
    if (loop && optimize_loop_for_speed_p(loop))
      changed += prefetch_in(loop);
  }
}
