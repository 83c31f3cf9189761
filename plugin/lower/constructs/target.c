// SPDX-License-Identifier: GPL-3.0-or-later
// The target constructs.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "emit/emit.h"
#include "lower/lower.h"
#include "lower/items/map.h"
#include "lower/items/site.h"
#include "offload/offload.h"
#include "emit/closure.h"

// The record of the variables that only the compiler knows of is aligned at least as any of them.
enum { CAPTURES_ALIGNMENT = 64 };

// The runtime takes -1 for the default device, so the user's -1, which is the host, goes as -2, and
// the invalid -2 as -3.
static tree device_number(tree written) {
  tree number = fold_convert(integer_type_node, written);
  tree is_taken = compare(GE_EXPR, fold_convert(unsigned_type_node, number),
                          ssize_int(GOMP_DEVICE_HOST_FALLBACK));
  return binary(MINUS_EXPR, number, is_taken);
}

static tree device_of(const region *r) {
  tree clause = find_clause(r, OMP_CLAUSE_DEVICE), type = find_clause(r, OMP_CLAUSE_DEVICE_TYPE);
  tree host = build_int_cst(integer_type_node, GOMP_DEVICE_HOST_FALLBACK);
  if ((clause && OMP_CLAUSE_DEVICE_ANCESTOR(clause)) ||
      (type && OMP_CLAUSE_DEVICE_TYPE_KIND(type) == OMP_CLAUSE_DEVICE_TYPE_HOST))
    return host;
  tree device = clause ? device_number(OMP_CLAUSE_DEVICE_ID(clause))
                       : build_int_cst(integer_type_node, GOMP_DEVICE_ICV);
  tree condition = condition_of(r, OMP_CLAUSE_IF);
  return condition ? choose(condition, device, host) : device;
}

static tree flags_of(const region *r) {
  return size_int((find_clause(r, OMP_CLAUSE_NOWAIT) ? GOMP_TARGET_FLAG_NOWAIT : 0) |
                  (r->directive == DIR_TARGET_EXIT_DATA ? GOMP_TARGET_FLAG_EXIT_DATA : 0));
}

// With in_reduction, what is mapped is the copy of the thread that meets the construct.
static void use_reduction_copies(region *r) {
  join_task_reductions(r);
  FOR_EACH_COPY (v, r)
    if (v->sharing & REDUCTION)
      bind_copy(v);
}

// uses_allocators: the region has an allocator of its own in each variable, until `cleanup`.
static void make_allocators(region *r, gimple_seq *cleanup) {
  FOR_EACH_CLAUSE (clause, r) {
    if (OMP_CLAUSE_CODE(clause) != OMP_CLAUSE_USES_ALLOCATORS)
      continue;
    tree space = OMP_CLAUSE_USES_ALLOCATORS_MEMSPACE(clause);
    tree traits = OMP_CLAUSE_USES_ALLOCATORS_TRAITS(clause), count = integer_zero_node;
    if (traits)
      count =
          binary(EXACT_DIV_EXPR, size_of(TREE_TYPE(traits)), size_of(TREE_TYPE(TREE_TYPE(traits))));
    tree allocator = evaluate(runtime_call(RT_omp_init_allocator, space ? space : integer_zero_node,
                                           count, traits ? address_of(traits) : null_pointer_node));
    variable *v = find_variable(r, clause_variable(clause));
    construct_copy(v);
    emit_assign(v->copy->object, allocator);
    FOR_EACH_CLAUSE (user, r)
      if (OMP_CLAUSE_CODE(user) == OMP_CLAUSE_ALLOCATE &&
          OMP_CLAUSE_ALLOCATE_ALLOCATOR(user) == v->decl)
        OMP_CLAUSE_ALLOCATE_ALLOCATOR(user) = allocator;
    gimple_seq *here = emit_into(cleanup);
    emit(runtime_call(RT_omp_destroy_allocator, allocator));
    emit_into(here);
  }
}

static void emit_target_body(region *r, map_list *maps, tree translated) {
  bind_maps(maps, r, translated);
  gimple_seq allocators = NULL;
  make_allocators(r, &allocators);
  sequence body;
  construct_copies_before(r, &body);
  bind_copies(r);
  lower_body(r);
  FOR_EACH_COPY (v, r)
    if (!(v->sharing & REDUCTION))
      unbind_copy(v);
  unbind_maps(maps);
  destroy_copies_after(r, &body);
  emit_with_cleanup(allocators, NULL);
}

void lower_target(region *r) {
  tree heap, dependences = build_dependences(r, &heap);
  prepare_copies(r);
  use_reduction_copies(r);
  map_list maps = {};
  collect_maps(&maps, r);
  tree length = emit_map_arrays(&maps, 1);
  tree hints = launch_hints(r);

  unsigned count = maps.entries.length();
  tree closure = new_closure(TARGET_CLOSURE);
  SLOT(closure, MAP_INDEX) = size_int(count);
  sequence outlined, launch;
  begin_closure(closure, &outlined);
  bool was_lite = use_lite_runtime;
  use_lite_runtime &= !is_device_code(r);
  emit_target_body(r, &maps, SLOT(closure, ARGUMENT));
  use_lite_runtime = was_lite;
  end_closure(closure, &outlined, &launch);
  snapshot_captures(&launch);

  store_map_entry(&maps, count, SLOT(closure, RECORD), SLOT(closure, SIZE),
                  map_kind(GOMP_MAP_FIRSTPRIVATE, CAPTURES_ALIGNMENT));
  if (!maps.deep_count) // The record's entry is the last, and can go if the record is empty.
    length = binary(PLUS_EXPR, size_int(count), is_nonzero(SLOT(closure, SIZE)));
  length = append_site(&maps, r, length);
  tree call =
      runtime_call(RT_GOMP_target_ext, device_of(r), SLOT(closure, FUNCTION), length,
                   address_of(maps.addresses), address_of(maps.sizes), address_of(maps.kinds),
                   flags_of(r), dependences ? dependences : null_pointer_node, hints);
  // PTX cannot take a kernel's address. The offload compiler drops it from calls of the builtin.
  if (is_device_code(r->outer))
    CALL_EXPR_FN(call) = address_of(builtin_decl_explicit(BUILT_IN_GOMP_TARGET));
  emit(call);
  end_launch(&launch);
  free_map_arrays(&maps);
  free_buffer(heap);
}

void lower_target_data(region *r) {
  map_list maps = {};
  collect_maps(&maps, r);
  tree length = append_site(&maps, r, emit_map_arrays(&maps, 0));
  emit(runtime_call(RT_GOMP_target_data_ext, device_of(r), length, address_of(maps.addresses),
                    address_of(maps.sizes), address_of(maps.kinds)));
  bind_maps(&maps, r, fold_convert(ptr_type_node, address_of(maps.addresses)));
  free_map_arrays(&maps);
  sequence cleanup;
  begin_sequence(&cleanup);
  emit(runtime_call(RT_GOMP_target_end_data));
  lower_body_before(r, end_sequence(&cleanup));
  unbind_maps(&maps);
}

// target update, target enter data and target exit data.
void lower_data_motion(region *r) {
  tree heap, dependences = build_dependences(r, &heap);
  map_list maps = {};
  collect_maps(&maps, r);
  tree length = append_site(&maps, r, emit_map_arrays(&maps, 0));
  emit(runtime_call(r->directive == DIR_TARGET_UPDATE ? RT_GOMP_target_update_ext
                                                      : RT_GOMP_target_enter_exit_data,
                    device_of(r), length, address_of(maps.addresses), address_of(maps.sizes),
                    address_of(maps.kinds), flags_of(r),
                    dependences ? dependences : null_pointer_node));
  free_map_arrays(&maps);
  free_buffer(heap);
}
