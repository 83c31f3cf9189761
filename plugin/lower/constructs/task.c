// SPDX-License-Identifier: GPL-3.0-or-later
// task, taskloop, taskgroup, taskwait, taskyield and depobj.
//
// A task's firstprivate copies are made when it is created. Plain values are captured like any
// other variable. Objects that need constructing form a payload after the task's record, which a
// copy function builds in the place that the runtime gives it.
#include "gcc/bridge.h"

#include "gcc/preprocessor.h"
#include "lower/constructs/constructs.h"
#include "lower/items/depend.h"
#include "lower/loops/loops.h"
#include "lite.h"

struct task {
  tree closure;
  auto_vec<variable *> payload;
  unsigned payload_size, payload_alignment;
  tree event; // Of a detach clause. The runtime stores it in the record's first word.
  sequence snapshots, launch, copy_launch;
  tree copy_closure;
};

struct launch_arguments {
  tree function, data, copy_function, size, alignment;
};

// If so, the payload holds only its address.
static bool is_held_apart(const variable *v) {
  return v->plan->storage != IN_TASK_RECORD;
}

static void add_to_payload(task *t, variable *v) {
  tree type = is_held_apart(v) ? ptr_type_node : v->copy->type;
  unsigned alignment =
      MAX(TYPE_ALIGN_UNIT(type), by_reference(v->decl) ? 1 : DECL_ALIGN_UNIT(v->decl));
  v->copy->payload_offset = ROUND_UP(t->payload_size, alignment);
  t->payload_size = v->copy->payload_offset + tree_to_uhwi(TYPE_SIZE_UNIT(type));
  t->payload_alignment = MAX(t->payload_alignment, alignment);
  t->payload.safe_push(v);
}

// Takes from the originals all that the task will need of them.
static void capture_originals(task *t, region *r) {
  t->payload_size = 0;
  t->payload_alignment = 1;
  FOR_EACH_COPY (v, r) {
    if (v->sharing & REDUCTION)
      v->copy->original = object_at(evaluate(address_of(v->copy->original)), v->copy->type);
    else if (v->plan->is_made_with_task)
      add_to_payload(t, v);
  }
  begin_sequence(&t->snapshots);
  FOR_EACH_COPY (v, r)
    if (v->plan->starts_from_snapshot)
      v->copy->source = snapshot(v);
  end_sequence(&t->snapshots);
}

static tree payload_slot(const task *t, const variable *v, tree record, tree record_size) {
  tree offset = add_constant(round_up(fold_convert(sizetype, record_size), t->payload_alignment),
                             v->copy->payload_offset);
  return evaluate(offset_by(record, offset));
}

static void find_payload(const task *t) {
  for (variable *v : t->payload) {
    tree slot = payload_slot(t, v, SLOT(t->closure, ARGUMENT), SLOT(t->closure, OWN_SIZE));
    if (is_held_apart(v))
      slot = v->copy->heap = evaluate(object_at(slot, ptr_type_node));
    place_copy(v, slot);
  }
}

static void emit_copy_function(task *t) {
  tree closure = t->copy_closure = new_closure(COPY_CLOSURE);
  SLOT(t->closure, HAS_PAYLOAD) = boolean_true_node;
  if (t->event)
    SLOT(closure, HEAD) = build_tree_list(NULL_TREE, t->event);
  sequence body;
  begin_closure(closure, &body);
  tree record = SLOT(closure, ARGUMENT), size = SLOT(t->closure, SIZE);
  tree empty = begin_if(size);
  emit(build_call_expr(builtin_decl_implicit(BUILT_IN_MEMCPY), 3, record, SLOT(t->closure, RECORD),
                       size));
  end_if(empty);
  if (t->event)
    emit_assign(object_at(record, TREE_TYPE(t->event)), t->event);
  for (variable *v : t->payload) {
    tree slot = payload_slot(t, v, record, size);
    if (is_held_apart(v)) {
      allocate_copy(v);
      emit_assign(object_at(slot, ptr_type_node), v->copy->heap);
    } else {
      place_copy(v, slot);
    }
    initialise_copy(v);
  }
  end_closure(closure, &body, &t->copy_launch);
}

// Writes the task's function, and leaves the launch open for the call.
static launch_arguments outline_task(task *t, region *r, tree head, void (*emit_work)(region *)) {
  capture_originals(t, r);
  tree closure = t->closure = new_closure(TASK_CLOSURE);
  SLOT(closure, HEAD) = chainon(head, graph_head(r));
  bool has_own_blocks = r->lowering->task_reductions && !r->plan->uses_pool;
  tree storage = has_own_blocks ? task_reduction_storage(r) : NULL_TREE;
  sequence outlined, body;
  begin_closure(closure, &outlined);
  find_payload(t);
  join_task_reductions(r);
  if (storage)
    use_own_task_reductions(r, storage);
  construct_copies_before(r, &body);
  begin_cancellable(r);
  bind_copies(r);
  emit_work(r);
  end_cancellable(r);
  destroy_copies_after(r, &body);
  end_closure(closure, &outlined, &t->launch);
  gimple_seq_add_seq(&t->snapshots.statements, t->launch.statements);
  t->launch.statements = t->snapshots.statements;

  tree size = SLOT(closure, SIZE), alignment = SLOT(closure, ALIGNMENT);
  if (t->payload.is_empty())
    return {SLOT(closure, FUNCTION), SLOT(closure, RECORD), null_pointer_node, size, alignment};
  emit_copy_function(t);
  return {
      SLOT(closure, FUNCTION), SLOT(t->copy_closure, RECORD), SLOT(t->copy_closure, FUNCTION),
      add_constant(round_up(fold_convert(sizetype, size), t->payload_alignment), t->payload_size),
      binary(MAX_EXPR, alignment, size_int(t->payload_alignment))};
}

static void end_task_launch(task *t) {
  if (!t->payload.is_empty())
    end_launch(&t->copy_launch);
  end_launch(&t->launch);
}

static tree with_flag_if(tree flags, tree condition, unsigned flag) {
  return binary(BIT_IOR_EXPR, flags,
                choose(condition, build_int_cst(unsigned_type_node, flag), integer_zero_node));
}

static tree task_flags(const region *r, unsigned flags) {
  flags |= find_clause(r, CLAUSE_UNTIED) ? GOMP_TASK_FLAG_UNTIED : 0;
  flags |= find_clause(r, CLAUSE_MERGEABLE) ? GOMP_TASK_FLAG_MERGEABLE : 0;
  flags |= find_clause(r, CLAUSE_PRIORITY) ? GOMP_TASK_FLAG_PRIORITY : 0;
  flags |= r->plan->uses_pool ? OMP_LITE_TASK_IN_POOL : 0;
  flags |= r->plan->graph_flags;
  tree fixed = build_int_cst(unsigned_type_node, flags), is_final = condition_of(r, CLAUSE_FINAL);
  if (r->plan->is_transparent) {
    tree impex = fold_convert(unsigned_type_node, clause_value(r, CLAUSE_TRANSPARENT));
    fixed =
        binary(BIT_IOR_EXPR, build_int_cst(unsigned_type_node, flags | OMP_LITE_TASK_TRANSPARENT),
               binary(MULT_EXPR, impex, size_int(OMP_LITE_TASK_IMPORTS)));
  }
  return is_final ? with_flag_if(fixed, is_final, GOMP_TASK_FLAG_FINAL) : fixed;
}

static tree priority_of(const region *r) {
  tree priority = clause_value(r, CLAUSE_PRIORITY);
  return priority ? priority : integer_zero_node;
}

static tree may_defer(const region *r) {
  tree condition = condition_of(r, CLAUSE_IF);
  return condition ? condition : boolean_true_node;
}

void lower_task(region *r) {
  task t = {};
  tree heap, dependences = build_dependences(r, &heap), handle = null_pointer_node;
  prepare_copies(r);
  if (const clause *detach = find_clause(r, CLAUSE_DETACH)) {
    suppress_warning(detach->item, OPT_Wuninitialized); // The runtime sets it.
    copy *c = find_variable(r, detach->item)->copy;
    handle = evaluate(address_of(c->original));
    t.event = c->source = temporary_with(build_zero_cst(c->type), "event");
  }
  launch_arguments a =
      outline_task(&t, r, t.event ? build_tree_list(NULL_TREE, t.event) : NULL_TREE, lower_body);
  unsigned flags =
      (dependences ? GOMP_TASK_FLAG_DEPEND : 0) | (t.event ? GOMP_TASK_FLAG_DETACH : 0);
  tree all_flags = task_flags(r, flags), called = NULL_TREE, launched = NULL_TREE;
  if (r->plan->is_in_line) {
    const in_line_operations *runtime = current_target()->in_line;
    called = runtime->try_direct_task(t.closure, condition_of(r, CLAUSE_FINAL),
                                      condition_of(r, CLAUSE_IF));
    if (integer_zerop(all_flags) && integer_onep(may_defer(r)))
      launched = runtime->try_plain_task(a.function, a.data, a.size, a.alignment);
  }
  emit(runtime_call(RT_GOMP_task, a.function, a.data, a.copy_function, a.size, a.alignment,
                    may_defer(r), all_flags, dependences ? dependences : null_pointer_node,
                    priority_of(r), handle));
  end_if(launched);
  end_if(called);
  end_task_launch(&t);
  free_buffer(heap);
}

struct group_reductions {
  tree description; // Null if there are none.
  tree blocks;      // Null if there is one for each thread of the team.
};

static group_reductions begin_taskgroup(region *r) {
  emit(runtime_call(RT_GOMP_taskgroup_start));
  tree description = describe_task_reductions(r), blocks = NULL_TREE, registered = NULL_TREE;
  if (!description)
    return {};
  if (r->plan->uses_pool) {
    blocks = temporary_with(runtime_call(RT_omp_lite_pool_reductions, description), "blocks");
    registered = begin_if(compare(EQ_EXPR, blocks, integer_zero_node));
    emit_assign(blocks, team_size());
  }
  emit(runtime_call(RT_GOMP_taskgroup_reduction_register, description));
  end_if(registered);
  return {description, blocks};
}

static void end_taskgroup(region *r, group_reductions reductions) {
  emit(runtime_call(RT_GOMP_taskgroup_end));
  if (reductions.description) {
    finish_task_reductions(r, integer_zero_node, reductions.blocks ?: team_size(), NULL_TREE);
    emit(runtime_call(RT_GOMP_taskgroup_reduction_unregister, reductions.description));
  }
}

void lower_taskgroup(region *r) {
  prepare_copies(r);
  group_reductions reductions = begin_taskgroup(r);
  sequence cleanup;
  begin_sequence(&cleanup);
  end_taskgroup(r, reductions);
  lower_body_before(r, end_sequence(&cleanup));
}

// The runtime has stored the task's range in the first two words of its record.
static void emit_taskloop_chunk(region *r) {
  lowering *state = r->lowering;
  state->ran_last = temporary(boolean_type_node, "ran_last");
  prepare_linears(r);
  run_chunk(r, state->begin, state->end, emit_loop_chunk);
  close_loop(r);
}

static void launch_taskloop(region *r, bool has_own_group) {
  lowering *state = r->lowering;
  state->begin = temporary_with(count_constant(0), "begin");
  state->end = temporary_with(count_constant(0), "end");
  task t = {};
  launch_arguments a = outline_task(
      &t, r, tree_cons(NULL_TREE, state->begin, build_tree_list(NULL_TREE, state->end)),
      emit_taskloop_chunk);
  unsigned flags = GOMP_TASK_FLAG_UP;
  if (has_own_group || find_clause(r, CLAUSE_NOGROUP))
    flags |= GOMP_TASK_FLAG_NOGROUP;
  if (has_own_group)
    flags |= current_target()->awaited_taskloop;
  const clause *division = find_clause(r, CLAUSE_GRAINSIZE) ?: find_clause(r, CLAUSE_NUM_TASKS);
  if (division && division->kind == CLAUSE_GRAINSIZE)
    flags |= GOMP_TASK_FLAG_GRAINSIZE;
  if (has_modifier(division, MOD_STRICT))
    flags |= GOMP_TASK_FLAG_STRICT;
  if (has_modifier(division, MOD_STRICT) && !PARSES_OPENMP_51 && !r->plan->has_extensions)
    sorry_at(division->location, "with this libgomp, %<strict%> needs %<-fopenmp-lite%>");
  tree amount = division ? division->value : integer_zero_node;
  emit(runtime_call(RT_GOMP_taskloop_ull, a.function, a.data, a.copy_function, a.size, a.alignment,
                    with_flag_if(task_flags(r, flags), may_defer(r), GOMP_TASK_FLAG_IF), amount,
                    priority_of(r), count_constant(0), state->nest->trips, count_constant(1)));
  end_task_launch(&t);
}

static void privatise_iterators_outside(region *r, vec<variable *> *outside) {
  FOR_EACH_COPY (v, r) {
    if (variable *first = v->plan->first_value) {
      prepare_copy(*outside->safe_push(first));
      construct_copy(first);
      bind_copy(first);
    }
  }
}

void lower_taskloop(region *r) {
  auto_vec<variable *> iterators;
  privatise_iterators_outside(r, &iterators);
  r->lowering->nest = make_canonical_loop(r);

  prepare_copies(r);
  // A reduction is that of a taskgroup around the loop, in which its tasks take part.
  bool reduces = find_clause(r, CLAUSE_REDUCTION);
  group_reductions reductions = reduces ? begin_taskgroup(r) : group_reductions{};
  launch_taskloop(r, reduces);
  if (reduces)
    end_taskgroup(r, reductions);
  for (variable *v : iterators) {
    unbind_copy(v);
    destroy_copy(v);
  }
}

void lower_taskwait(region *r) {
  tree heap, dependences = build_dependences(r, &heap);
  tree childless = r->plan->is_in_line ? current_target()->in_line->try_taskwait() : NULL_TREE;
  tree needless =
      r->plan->is_transparent
          ? begin_if(compare(EQ_EXPR, runtime_call(RT_omp_lite_is_transparent), integer_zero_node))
          : NULL_TREE;
  emit(runtime_call(!dependences                    ? RT_GOMP_taskwait
                    : find_clause(r, CLAUSE_NOWAIT) ? RT_GOMP_taskwait_depend_nowait
                                                    : RT_GOMP_taskwait_depend,
                    dependences));
  end_if(needless);
  end_if(childless);
  free_buffer(heap);
}

void lower_taskyield(region *) {
  emit(runtime_call(RT_GOMP_taskyield));
}

// A dependence object is two words: an address and a type.
void lower_depobj(region *r) {
  if (tree object = clause_value(r, CLAUSE_ALL_MEMORY)) {
    current_target()->require_all_memory();
    emit_assign(element_at(object, size_zero_node, pointer_sized_int_node), size_zero_node);
  }
  if (tree object = clause_value(r, CLAUSE_INOUTSET))
    emit_assign(element_at(object, size_one_node, pointer_sized_int_node),
                size_int(GOMP_DEPEND_INOUTSET));
}
