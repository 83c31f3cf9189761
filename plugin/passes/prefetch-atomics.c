// SPDX-License-Identifier: GPL-3.0-or-later
// A loop of atomic operations on objects that it picks by keys, perhaps with a store at the result:
//
//   out[fetch_and_add(&counter[key[i]], 1)] = item;
//
// An atomic operation waits for the stores before it, so the misses come one at a time. This
// prefetches the counter of a later key, and for a nearer one the place that its counter names.
//
// Both take real loads. A key is read only where the loop is certain to read it. Its value is then
// just a guess, as the loop may yet change it, or not use it. So a counter is read only between two
// elements of its array that the loop has already used.
#include "gcc/bridge.h"

#include "emit/emit.h"
#include "options/options.h"
#include "passes/prefetch.h"

// In iterations.
enum { COUNTER_DISTANCE = 32, STORE_DISTANCE = 16 };

// In bytes. Threads contend for counters that lie closer together, and a prefetch then gains only
// by taking the line from another thread, which a thread's own trial cannot see.
enum { SMALLEST_SPAN = 256 << 10 };

// In operations, to work out one address.
enum { LONGEST_FORMULA = 32 };

// ---- Whether the loop is certain to run to its end ----

// Fences have no address, and do not count.
static bool is_atomic(const gimple *stmt) {
  if (gimple_call_internal_p(stmt, IFN_ATOMIC_COMPARE_EXCHANGE))
    return true;
  if (!gimple_call_builtin_p(stmt, BUILT_IN_NORMAL) || gimple_call_num_args(stmt) < 2 ||
      !POINTER_TYPE_P(TREE_TYPE(gimple_call_arg(stmt, 0))))
    return false;
  const char *name = IDENTIFIER_POINTER(DECL_NAME(gimple_call_fndecl(stmt)));
  return startswith(name, "__atomic_") || startswith(name, "__sync_");
}

static bool is_part_of(tree value, tree_code part, const gimple *exchange) {
  gimple *stmt = TREE_CODE(value) == SSA_NAME ? SSA_NAME_DEF_STMT(value) : NULL;
  return stmt && is_gimple_assign(stmt) && gimple_assign_rhs_code(stmt) == part &&
         TREE_OPERAND(gimple_assign_rhs1(stmt), 0) == gimple_call_lhs(exchange);
}

// Whether the loop repeats `exchange`, with the value that it last found, just until it succeeds.
// That waits for no other thread, as a spin lock would.
static bool retries(const class loop *loop, const gimple *exchange) {
  edge exit = single_exit(loop);
  gcond *test = safe_dyn_cast<gcond *>(gsi_stmt(gsi_last_bb(exit->src)));
  tree expected = gimple_call_arg(exchange, 1);
  gphi *phi =
      TREE_CODE(expected) == SSA_NAME ? dyn_cast<gphi *>(SSA_NAME_DEF_STMT(expected)) : NULL;
  return phi && gimple_bb(phi) == loop->header &&
         expr_invariant_in_loop_p((class loop *)loop, gimple_call_arg(exchange, 0)) &&
         is_part_of(PHI_ARG_DEF_FROM_EDGE(phi, loop_latch_edge(loop)), REALPART_EXPR, exchange) &&
         test && is_part_of(gimple_cond_lhs(test), IMAGPART_EXPR, exchange) &&
         integer_zerop(gimple_cond_rhs(test)) &&
         gimple_cond_code(test) == (exit->flags & EDGE_TRUE_VALUE ? NE_EXPR : EQ_EXPR);
}

static bool is_finite(class loop *loop) {
  if (loop->inner || !single_exit(loop))
    return false;
  for (gimple_stmt_iterator i = gsi_start_bb(loop->header); !gsi_end_p(i); gsi_next(&i))
    if (gimple_call_internal_p(gsi_stmt(i), IFN_ATOMIC_COMPARE_EXCHANGE) &&
        retries(loop, gsi_stmt(i)))
      return true;
  return count_iterations(loop, single_exit(loop));
}

static bool may_stop_or_wait(basic_block block) {
  for (gimple_stmt_iterator i = gsi_start_bb(block); !gsi_end_p(i); gsi_next(&i)) {
    gimple *stmt = gsi_stmt(i);
    if (is_a<gasm *>(stmt) ||
        (gimple_has_side_effects(stmt) && !is_atomic(stmt) && !gimple_clobber_p(stmt)))
      return true;
  }
  return false;
}

// As it waits for nothing, no other thread can count on preparing a key in time either.
static bool runs_straight_through(class loop *loop) {
  bool is_certain = single_exit(loop);
  for (class loop *inner = loop->inner; inner && is_certain; inner = inner->next)
    is_certain = is_finite(inner);
  basic_block *blocks = get_loop_body(loop);
  for (unsigned i = 0; i < loop->num_nodes && is_certain; i++)
    is_certain = !may_stop_or_wait(blocks[i]);
  free(blocks);
  return is_certain;
}

// ---- Guessing what a value will be in a later iteration ----

struct guesser {
  const stints *s;
  unsigned distance;
  int operations_left;
  // Set if the guess has the variable `count`, for what `atomic` will find at `counter`.
  gcall *atomic;
  tree counter, count;
};

static tree guess(guesser *g, tree value);

static tree load_later_key(const guesser *g, gassign *load) {
  tree key = gimple_assign_rhs1(load);
  stream keys;
  if (!dominated_by_p(CDI_DOMINATORS, g->s->exit->src, gimple_bb(load)) ||
      !find_stream(g->s->loop, load, key, &keys) || !keys.step)
    return NULL_TREE;
  tree address = binary(PLUS_EXPR, address_of_reference(key),
                        binary(MULT_EXPR, size_int(keys.step), size_int(g->distance)));
  return build2(MEM_REF, build_aligned_type(TREE_TYPE(key), BITS_PER_UNIT),
                fold_convert(ptr_type_node, address),
                build_int_cst(reference_alias_ptr_type(key), 0));
}

static tree guess_count(guesser *g, gcall *atomic) {
  tree type = TREE_TYPE(gimple_call_lhs(atomic));
  if (!g->atomic && TYPE_PRECISION(type) <= POINTER_SIZE) {
    g->atomic = atomic;
    g->counter = guess(g, gimple_call_arg(atomic, 0));
    g->count = g->counter ? create_tmp_reg(type, "count") : NULL_TREE;
  }
  return g->atomic == atomic ? g->count : NULL_TREE;
}

// Whether no operands can make it trap, given that the second is as in this iteration if it stays.
static bool is_harmless(tree_code code, tree type, bool second_stays, tree second) {
  switch (code) {
  case PLUS_EXPR:
  case POINTER_PLUS_EXPR:
  case MINUS_EXPR:
  case MULT_EXPR:
  case BIT_AND_EXPR:
  case BIT_IOR_EXPR:
  case BIT_XOR_EXPR:
  case MIN_EXPR:
  case MAX_EXPR: return true;
  case LSHIFT_EXPR:
  case RSHIFT_EXPR: return second_stays;
  case TRUNC_DIV_EXPR:
  case TRUNC_MOD_EXPR:
    return second_stays && (TYPE_UNSIGNED(type) ||
                            (TREE_CODE(second) == INTEGER_CST && tree_int_cst_sgn(second) > 0));
  default: return false;
  }
}

static tree guess_operation(guesser *g, tree_code code, tree type, tree first, tree second) {
  if (!CONVERT_EXPR_CODE_P(code) && TREE_CODE_CLASS(code) != tcc_binary)
    return NULL_TREE;
  tree a = guess(g, first);
  if (CONVERT_EXPR_CODE_P(code))
    return a ? fold_convert(type, a) : NULL_TREE;
  tree b = guess(g, second);
  if ((!a && !b) || !is_harmless(code, type, !b, second))
    return NULL_TREE;
  if (code != PLUS_EXPR && code != POINTER_PLUS_EXPR && code != MINUS_EXPR && code != MULT_EXPR)
    return fold_build2(code, type, a ?: first, b ?: second);
  // With a key that the loop never uses, these might overflow.
  tree wrapping = fold_convert(unsigned_type_for(type), a ?: first);
  return fold_convert(type,
                      binary(code == POINTER_PLUS_EXPR ? PLUS_EXPR : code, wrapping, b ?: second));
}

static tree guess_result(guesser *g, gimple *stmt) {
  if (!gimple_bb(stmt) || gimple_bb(stmt)->loop_father != g->s->loop)
    return NULL_TREE;
  if (is_atomic(stmt))
    return guess_count(g, as_a<gcall *>(stmt));
  if (!is_gimple_assign(stmt))
    return NULL_TREE;
  if (gimple_vuse(stmt))
    return as_load(stmt) ? load_later_key(g, as_load(stmt)) : NULL_TREE;
  if (gimple_assign_single_p(stmt))
    return guess(g, gimple_assign_rhs1(stmt));
  return guess_operation(g, gimple_assign_rhs_code(stmt), TREE_TYPE(gimple_assign_lhs(stmt)),
                         gimple_assign_rhs1(stmt), gimple_assign_rhs2(stmt));
}

// Null if there is no better guess than the present value.
static tree guess(guesser *g, tree value) {
  tree type = TREE_TYPE(value);
  if (--g->operations_left < 0 || (TREE_CODE(type) != INTEGER_TYPE && !POINTER_TYPE_P(type)))
    return NULL_TREE;
  if (TREE_CODE(value) == SSA_NAME)
    return guess_result(g, SSA_NAME_DEF_STMT(value));
  if (TREE_CODE(value) == ADDR_EXPR) {
    tree address = TREE_CONSTANT(value) || DECL_P(TREE_OPERAND(value, 0))
                       ? NULL_TREE
                       : address_of_reference(TREE_OPERAND(value, 0));
    return address ? guess_operation(g, NOP_EXPR, type, address, NULL_TREE) : NULL_TREE;
  }
  if (!UNARY_CLASS_P(value) && !BINARY_CLASS_P(value))
    return NULL_TREE;
  return guess_operation(g, TREE_CODE(value), type, TREE_OPERAND(value, 0),
                         BINARY_CLASS_P(value) ? TREE_OPERAND(value, 1) : NULL_TREE);
}

// ---- The prefetches ----

// An atomic operation, or a store at the result of one.
struct site {
  gimple *stmt;
  tree address, later_address;
  guesser guess;
  tree lowest, highest; // The addresses that an atomic operation has had in its present array.
};

// The pointer or the object from which pointer arithmetic leads to `pointer`, within one object.
static tree array_of(tree pointer) {
  if (TREE_CODE(pointer) == ADDR_EXPR) {
    tree base = get_base_address(TREE_OPERAND(pointer, 0));
    return TREE_CODE(base) == MEM_REF ? array_of(TREE_OPERAND(base, 0))
                                      : build_fold_addr_expr(base);
  }
  gimple *stmt = TREE_CODE(pointer) == SSA_NAME ? SSA_NAME_DEF_STMT(pointer) : NULL;
  tree_code code = stmt && is_gimple_assign(stmt) ? gimple_assign_rhs_code(stmt) : ERROR_MARK;
  return code == POINTER_PLUS_EXPR || code == ADDR_EXPR ? array_of(gimple_assign_rhs1(stmt))
                                                        : pointer;
}

static tree smallest_span(void) {
  return size_int(has_option(OPTION_FORCE) ? 0 : SMALLEST_SPAN);
}

static bool is_in_small_object(tree pointer) {
  tree array = array_of(pointer);
  tree object = TREE_CODE(array) == ADDR_EXPR ? TREE_OPERAND(array, 0) : NULL_TREE;
  tree size = object && DECL_P(object) ? DECL_SIZE_UNIT(object) : NULL_TREE;
  return size && TREE_CODE(size) == INTEGER_CST && tree_int_cst_lt(size, smallest_span());
}

static void widen_span(const stints *s, basic_block block, site *at) {
  tree last_array = create_tmp_reg(sizetype, "array");
  at->lowest = create_tmp_reg(sizetype, "lowest");
  at->highest = create_tmp_reg(sizetype, "highest");
  basic_block before = split_edge(loop_preheader_edge(s->loop));
  append_assignment(before, last_array, size_zero_node);
  append_assignment(before, at->lowest, TYPE_MAX_VALUE(sizetype));
  append_assignment(before, at->highest, size_zero_node);

  tree array = fold_convert(sizetype, array_of(gimple_call_arg(at->stmt, 0))), now = at->address;
  tree is_same = append_value(block, compare(EQ_EXPR, array, last_array));
  append_assignment(block, at->lowest, binary(MIN_EXPR, choose(is_same, at->lowest, now), now));
  append_assignment(block, at->highest, binary(MAX_EXPR, choose(is_same, at->highest, now), now));
  append_assignment(block, last_array, array);
}

static void read_counter(basic_block block, const guesser *g, const site *atomic) {
  HOST_WIDE_INT size = int_size_in_bytes(TREE_TYPE(g->count));
  tree within = binary(MIN_EXPR, binary(MAX_EXPR, atomic->lowest, g->counter), atomic->highest);
  tree aligned = fold_convert(ptr_type_node, binary(BIT_AND_EXPR, within, size_int(-size)));
  tree load = builtin_decl_explicit((built_in_function)(BUILT_IN_ATOMIC_LOAD_1 + exact_log2(size)));
  append_assignment(
      block, g->count,
      build_call_expr(load, 2, aligned, build_int_cst(integer_type_node, MEMMODEL_RELAXED)));
}

static const site *site_of(const vec<site> &sites, const gimple *stmt) {
  for (const site &at : sites)
    if (at.stmt == stmt)
      return &at;
  return NULL;
}

static void add_prefetch(stints *s, const vec<site> &sites, site *at) {
  basic_block block = when_fetching_after(s, at->stmt);
  const site *atomic = is_atomic(at->stmt) ? at : site_of(sites, at->guess.atomic);
  if (atomic == at)
    widen_span(s, block, at);
  tree span = binary(MINUS_EXPR, atomic->highest, atomic->lowest);
  block = add_conditional_block(single_succ_edge(block), compare(GE_EXPR, span, smallest_span()),
                                profile_probability::very_likely());
  if (at->guess.counter)
    read_counter(block, &at->guess, site_of(sites, at->guess.atomic));
  append_prefetch(block, at->later_address, true);
}

static bool is_known(const vec<site> &sites, tree address) {
  for (const site &known : sites)
    if (are_within(known.address, address, LINE_BYTES))
      return true;
  return false;
}

static void try_site(const stints *s, gimple *stmt, tree address, vec<site> *sites) {
  site at = {};
  at.stmt = stmt;
  at.address = address;
  at.guess.s = s;
  at.guess.distance = is_atomic(stmt) ? COUNTER_DISTANCE : STORE_DISTANCE;
  at.guess.operations_left = LONGEST_FORMULA;
  if (address && !is_known(*sites, address) && (at.later_address = guess(&at.guess, address)) &&
      (at.guess.counter ? site_of(*sites, at.guess.atomic) != NULL : is_atomic(stmt)))
    sites->safe_push(at);
}

bool prefetch_for_atomics(stints *s) {
  auto_vec<site> sites;
  for (gimple *stmt : s->body) {
    if (sites.length() == 2 * MOST_STREAMS)
      break;
    if (is_atomic(stmt) && !is_in_small_object(gimple_call_arg(stmt, 0)))
      try_site(s, stmt, fold_convert(sizetype, gimple_call_arg(stmt, 0)), &sites);
    else if (as_store(stmt) && !sites.is_empty())
      try_site(s, stmt, address_of_reference(gimple_assign_lhs(stmt)), &sites);
  }
  if (sites.is_empty() || !runs_straight_through(s->loop))
    return false;
  for (site &at : sites)
    add_prefetch(s, sites, &at);
  s->reserve = COUNTER_DISTANCE;
  return true;
}
