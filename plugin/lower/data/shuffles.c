// SPDX-License-Identifier: GPL-3.0-or-later
// Reductions in a native kernel. Partial results pass between the lanes of a warp by shuffles,
// between warps through shared memory, and between teams through device memory. The order depends
// only on the numbers of teams and threads.
#include "gcc/bridge.h"

#include "lower/data/reduction.h"
#include "offload/offload.h"
#include "gpu_image.h"

// Those who call together.
struct crew {
  tree thread, threads;
  tree is_block; // Whether they are known to be all of it, which has a cheaper barrier.
};

// ---- Elements ----

static tree element_type(const variable *v) {
  return TYPE_MAIN_VARIANT(is_plain_array(v) ? strip_array_types(v->copy->type) : v->copy->type);
}

static counted_loop begin_elements(const variable *v) {
  tree size = v->plan->size < 0 ? v->copy->size : size_int(v->plan->size);
  if (!v->plan->is_section && !is_plain_array(v))
    return {NULL_TREE, NULL_TREE, NULL_TREE};
  return begin_loop(size_zero_node, binary(TRUNC_DIV_EXPR, size, size_of(element_type(v))));
}

static tree current_element(const variable *v, tree first, const counted_loop *loop) {
  return loop->index ? element_at(address_of(first), loop->index, element_type(v)) : first;
}

static void end_elements(const counted_loop *loop) {
  if (loop->index)
    end_loop(loop);
}

static void copy_bytes(tree to, tree from, tree type) {
  emit(build_call_expr(builtin_decl_explicit(BUILT_IN_MEMCPY), 3, address_of(to), address_of(from),
                       size_of(type)));
}

// ---- Within a team ----

// Sets `to` to another thread's `from`: the one at `distance`, or with none the first of a warp.
static void exchange(tree to, tree from, tree distance, const crew *c) {
  tree type = TREE_TYPE(from);
  auto pass = [&](tree word) {
    return distance
               ? runtime_call(RT_omp_lite_gpu_shuffle, word, distance, c->thread, c->threads,
                              c->is_block)
               : runtime_call(RT_omp_lite_gpu_gather, word, c->thread, c->threads, c->is_block);
  };
  if (fits_device_register(type))
    return emit_assign(to, from_word(type, pass(as_word(from))));
  unsigned count = CEIL(int_size_in_bytes(type), sizeof(uint64_t));
  tree words = array_temporary(long_unsigned_type_node, MAX(count, 1), "words");
  emit_assign(element(words, MAX(count, 1) - 1), integer_zero_node);
  copy_bytes(words, from, type);
  counted_loop loop = begin_loop(size_zero_node, size_int(count));
  emit_assign(element(words, loop.index), pass(element(words, loop.index)));
  end_loop(&loop);
  copy_bytes(to, words, type);
}

static tree partial_result(const variable *v, const char *name) {
  tree type = element_type(v);
  return (has_operator_code(v) && !is_plain_array(v)) || !fits_device_register(type)
             ? addressable_temporary(type, name)
             : temporary(type, name);
}

// A built-in operator can be given any bits, which spares the warp a branch.
static void combine_if(tree condition, variable *v, tree mine, tree other) {
  if (TREE_ADDRESSABLE(mine)) {
    tree has_none = begin_if(condition);
    emit_element_combine(v, mine, other);
    return end_if(has_none);
  }
  tree before = evaluate(as_word(mine));
  emit_element_combine(v, mine, other);
  emit_assign(mine, from_word(TREE_TYPE(mine), runtime_call(RT_omp_lite_gpu_select, condition,
                                                            as_word(mine), before)));
}

static tree warps_for(tree threads) {
  return binary(TRUNC_DIV_EXPR, add_constant(threads, GPU_WARP - 1), size_int(GPU_WARP));
}

static tree largest_power_below(tree number) {
  tree zeros = build_call_expr(builtin_decl_explicit(BUILT_IN_CLZ), 1, add_constant(number, -1));
  return binary(RSHIFT_EXPR, build_int_cst(unsigned_type_node, 1U << 31), zeros);
}

// Leaves in thread 0's `mine` the combination of those of the first `count` threads.
static void fold_team(variable *v, tree mine, tree count, const crew *c) {
  tree other = partial_result(v, "other"), warp = build_int_cst(unsigned_type_node, GPU_WARP);
  tree lane = evaluate(binary(TRUNC_MOD_EXPR, c->thread, warp));
  // How many lanes of this warp have a result, from this one on.
  tree ahead = temporary_with(
      fold_convert(integer_type_node,
                   binary(MIN_EXPR, binary(MINUS_EXPR, warp, lane),
                          binary(MINUS_EXPR, binary(MAX_EXPR, count, c->thread), c->thread))),
      "ahead");
  tree is_gathered = temporary_with(compare(LE_EXPR, c->threads, warp), "is_gathered");
  tree distance = temporary_with(build_int_cst(unsigned_type_node, GPU_WARP / 2), "distance");
  tree step = new_label(), done = new_label();
  emit_label(step);
  exchange(other, mine, distance, c);
  combine_if(compare(GT_EXPR, ahead, distance), v, mine, other);
  emit_assign(distance, binary(RSHIFT_EXPR, distance, integer_one_node));
  emit_goto_if(distance, step);
  emit_goto_if(is_gathered, done);
  exchange(mine, mine, NULL_TREE, c);
  emit_assign(ahead, binary(MINUS_EXPR, warps_for(count), lane));
  emit_assign(is_gathered, boolean_true_node);
  emit_assign(distance, largest_power_below(warps_for(c->threads)));
  emit_goto(step);
  emit_label(done);
}

// Whether no other team, and no straggler from an earlier construct, can be folding into it.
static bool is_teams_own(const region *r, const variable *v) {
  const region *team = r->directive == DIR_PARALLEL ? r : combined_outer(r);
  if (!team || team->plan->fork != FORK_FROM_INITIAL_THREAD || v->plan->is_section ||
      by_reference(v->decl) || TREE_STATIC(v->decl))
    return false;
  for (r = team->outer; r->directive != DIR_TARGET; r = r->outer) {
    const variable *outer = find_variable(r, v->decl);
    if (declaring_region(v->decl) == r || (outer && outer->plan))
      return true;
  }
  return false;
}

// Strictly it is a race for two teams or kernels to reduce into one variable, but programs do.
static void fold_into_original(const region *r, variable *v, tree original, tree total) {
  if (is_teams_own(r, v))
    return emit_element_combine(v, original, total);
  if (suits_atomics(v))
    return emit_atomic_element_combine(v, original, total);
  emit(runtime_call(RT_GOMP_atomic_start));
  emit_element_combine(v, original, total);
  emit(runtime_call(RT_GOMP_atomic_end));
}

static tree begin_if_first(const crew *c) {
  return begin_if(compare(EQ_EXPR, c->thread, integer_zero_node));
}

static void reduce_by_shuffles(region *r, const crew *c) {
  FOR_EACH_REDUCTION (v, r) {
    counted_loop loop = begin_elements(v);
    tree mine = partial_result(v, "mine");
    emit_assign(mine, current_element(v, v->copy->object, &loop));
    fold_team(v, mine, c->threads, c);
    tree others = begin_if_first(c);
    fold_into_original(r, v, current_element(v, v->copy->original, &loop), mine);
    end_if(others);
    end_elements(&loop);
  }
}

static void fold_under_lock(region *r) {
  emit(runtime_call(RT_GOMP_atomic_start));
  FOR_EACH_REDUCTION (v, r)
    emit_combine(v, v->copy->original, v->copy->object);
  emit(runtime_call(RT_GOMP_atomic_end));
}

static void reduce_thread_by_thread(region *r, const crew *c) {
  counted_loop turns = begin_loop(integer_zero_node, c->threads);
  tree another = begin_if(compare(EQ_EXPR, turns.index, c->thread));
  fold_under_lock(r);
  end_if(another);
  emit(runtime_call(RT_omp_lite_gpu_wait, c->threads));
  end_loop(&turns);
}

// ---- Across teams ----

static void reduce_team_by_team(region *r) {
  tree team = evaluate(team_number());
  emit(runtime_call(RT_omp_lite_gpu_begin_turn, team));
  fold_under_lock(r);
  emit(runtime_call(RT_omp_lite_gpu_end_turn, team));
}

// A team's record has each variable's elements, at a multiple of this.
enum { PARTIAL_ALIGNMENT = 16 };

static unsigned offset_in_record(const region *r, const variable *wanted) {
  unsigned offset = 0;
  FOR_EACH_REDUCTION (v, r) {
    if (v == wanted)
      break;
    offset += ROUND_UP(v->plan->size, PARTIAL_ALIGNMENT);
  }
  return offset;
}

static tree in_record(const region *r, const variable *v, tree records, tree team,
                      const counted_loop *loop) {
  tree start = binary(MULT_EXPR, size_int(offset_in_record(r, NULL)), team);
  tree first = offset_by(records, add_constant(start, offset_in_record(r, v)));
  tree type = element_type(v);
  type = build_aligned_type(type, MIN(TYPE_ALIGN(type), PARTIAL_ALIGNMENT * BITS_PER_UNIT));
  return element_at(first, loop->index ?: size_zero_node, type);
}

static void store_partials(region *r, tree records, const crew *c) {
  FOR_EACH_REDUCTION (v, r) {
    counted_loop loop = begin_elements(v);
    tree mine = partial_result(v, "mine");
    emit_assign(mine, current_element(v, v->copy->object, &loop));
    if (r->plan->is_replicated)
      fold_team(v, mine, c->threads, c);
    tree others = begin_if_first(c);
    emit_assign(in_record(r, v, records, team_number(), &loop), mine);
    end_if(others);
    end_elements(&loop);
  }
}

// Each thread takes the records of its own number, counting round.
static void fold_partials(region *r, tree records, tree teams, const crew *c) {
  FOR_EACH_REDUCTION (v, r) {
    counted_loop loop = begin_elements(v);
    tree mine = partial_result(v, "mine"), other = partial_result(v, "other");
    tree team = temporary_with(binary(MIN_EXPR, c->thread, add_constant(teams, -1)), "team");
    emit_assign(mine, in_record(r, v, records, team, &loop));
    tree next = new_label();
    emit_label(next);
    emit_assign(team, binary(PLUS_EXPR, team, c->threads));
    tree done = begin_if(compare(LT_EXPR, team, teams));
    emit_assign(other, in_record(r, v, records, team, &loop));
    emit_element_combine(v, mine, other);
    emit_goto(next);
    end_if(done);
    if (r->plan->is_replicated)
      fold_team(v, mine, evaluate(binary(MIN_EXPR, teams, c->threads)), c);
    tree others = begin_if_first(c);
    fold_into_original(r, v, current_element(v, v->copy->original, &loop), mine);
    end_if(others);
    end_elements(&loop);
  }
}

// A generic kernel may find that it has more teams than the host made room for.
static void reduce_by_last_team(region *r) {
  bool is_spmd = r->plan->is_replicated;
  crew c = {
      is_spmd ? evaluate(runtime_call(RT_omp_lite_gpu_thread)) : build_zero_cst(unsigned_type_node),
      is_spmd ? evaluate(runtime_call(RT_omp_lite_gpu_threads)) : build_one_cst(unsigned_type_node),
      size_int(is_spmd)};
  emit_mark("partials %u", offset_in_record(r, NULL));
  tree teams = evaluate(fold_convert(unsigned_type_node, league_size()));
  tree records = evaluate(runtime_call(RT_omp_lite_gpu_partials, teams));
  tree branch = is_spmd ? NULL_TREE : begin_if(records);
  store_partials(r, records, &c);
  tree not_last =
      begin_if(runtime_call(RT_omp_lite_gpu_arrive, teams, c.thread, c.threads, c.is_block));
  fold_partials(r, records, teams, &c);
  end_if(not_last);
  if (!is_spmd) {
    branch = begin_else(branch);
    reduce_team_by_team(r);
  }
  end_if(branch);
}

void reduce_in_kernel(region *r) {
  enum reduction_method method = r->plan->reduction.method;
  tree branch = begin_if_native();
  if (method == BY_LAST_TEAM) {
    reduce_by_last_team(r);
  } else if (method == TEAM_BY_TEAM) {
    reduce_team_by_team(r);
  } else {
    crew c = {thread_number(), team_size(), size_int(r->plan->is_replicated)};
    (method == BY_SHUFFLES ? reduce_by_shuffles : reduce_thread_by_thread)(r, &c);
  }
  branch = begin_else(branch);
  reduce_by_atomics(r);
  end_if(branch);
}
