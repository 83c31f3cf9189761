// SPDX-License-Identifier: GPL-3.0-or-later
// The target constructs.
#include "gcc/bridge.h"

#include "gcc/preprocessor.h"
#include "lower/constructs/constructs.h"
#include "lower/items/depend.h"
#include "lower/items/map.h"
#include "gpu_image.h"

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
  const struct clause *clause = find_clause(r, CLAUSE_DEVICE),
                      *type = find_clause(r, CLAUSE_DEVICE_TYPE);
  tree host = build_int_cst(integer_type_node, GOMP_DEVICE_HOST_FALLBACK);
  if (has_modifier(clause, MOD_ANCESTOR) || (type && type->device_type == HOST_ONLY))
    return host;
  tree device =
      clause ? device_number(clause->value) : build_int_cst(integer_type_node, GOMP_DEVICE_ICV);
  tree condition = condition_of(r, CLAUSE_IF);
  return condition ? choose(condition, device, host) : device;
}

// A device always waits for a region that it sends back to the host.
static tree flags_of(const region *r) {
  bool may_defer =
      find_clause(r, CLAUSE_NOWAIT) && !has_modifier(find_clause(r, CLAUSE_DEVICE), MOD_ANCESTOR);
  return size_int((may_defer ? GOMP_TARGET_FLAG_NOWAIT : 0) |
                  (r->directive == DIR_TARGET_EXIT_DATA ? GOMP_TARGET_FLAG_EXIT_DATA : 0));
}

static bool asks_for_presence(const struct clause *c) {
  if (c->kind == CLAUSE_DEFAULTMAP)
    return c->defaultmap.behaviour == DEFAULTMAP_PRESENT;
  return has_modifier(c, MOD_PRESENT) ||
         (c->kind == CLAUSE_MAP &&
          (IN_RANGE(c->map_kind, GOMP_MAP_PRESENT_ALLOC, GOMP_MAP_PRESENT_TOFROM) ||
           IN_RANGE(c->map_kind, GOMP_MAP_ALWAYS_PRESENT_TO,
                    GOMP_MAP_ALWAYS_PRESENT_TO | GOMP_MAP_FROM)));
}

// A libgomp knows only the entries that its own GCC makes.
static void refuse_newer_maps(const region *r) {
  FOR_EACH_CLAUSE (c, r) {
    bool repeats = c->kind == CLAUSE_MAP && c->iterators && !PARSES_MAPPERS;
    if (!r->plan->has_extensions && (repeats || (asks_for_presence(c) && !PARSES_PRESENT)))
      return sorry_at(c->location, "with this libgomp, %s needs %<-fopenmp-lite%>",
                      repeats ? "a map with an iterator or a mapper for an array" : "present");
  }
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
    if (clause->kind != CLAUSE_USES_ALLOCATORS)
      continue;
    tree space = clause->value;
    tree traits = clause->second, count = integer_zero_node;
    variable *own_traits = traits && DECL_P(traits) ? find_variable(r, traits) : NULL;
    if (own_traits && own_traits->sharing & FIRSTPRIVATE) {
      if (!own_traits->copy->replacement)
        construct_copy(own_traits);
      bind_copy(own_traits);
    }
    if (traits)
      count =
          binary(EXACT_DIV_EXPR, size_of(TREE_TYPE(traits)), size_of(TREE_TYPE(TREE_TYPE(traits))));
    tree allocator = evaluate(runtime_call(RT_omp_init_allocator, space ? space : integer_zero_node,
                                           count, traits ? address_of(traits) : null_pointer_node));
    variable *v = find_variable(r, clause_variable(clause));
    construct_copy(v);
    emit_assign(v->copy->object, allocator);
    bind_copy(v); // An `allocate` clause may name it.
    gimple_seq *here = emit_into(cleanup);
    emit(runtime_call(RT_omp_destroy_allocator, allocator));
    emit_into(here);
  }
}

// `version` is `r` itself if that has none.
static void emit_target_body(region *r, region *version) {
  map_list *maps = r->lowering->maps;
  bind_maps(maps, r, SLOT(r->lowering->closure, ARGUMENT));
  gimple_seq allocators = NULL;
  make_allocators(r, &allocators);
  sequence body;
  construct_copies_before(r, &body);
  bind_copies(r);
  if (version != r)
    show_aliases_of_copies(r);
  lower_body(version);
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
  refuse_newer_maps(r);
  map_list maps = {};
  collect_maps(&maps, r);
  tree length = emit_map_arrays(&maps, r, 1);
  tree hints = launch_hints(r);

  unsigned count = maps.entries.length();
  tree closure = new_closure(TARGET_CLOSURE);
  SLOT(closure, MAP_INDEX) = size_int(count);
  SLOT(closure, MAP_ADDRESSES) = maps.addresses;
  if (r->plan->kernel)
    SLOT(closure, KERNEL_MODE) = size_int(r->plan->kernel->is_spmd ? GPU_SPMD : GPU_GENERIC);
  if (version_of(r) != r)
    SLOT(closure, HOST_VERSION) = closure_pointer(REGION_CLOSURE);
  sequence outlined, launch;
  begin_closure(closure, &outlined);
  begin_kernel(r);

  r->lowering->maps = &maps;
  if (version_of(r) == r)
    emit_target_body(r, r);
  else
    emit_in_place(body_slot(r));

  end_closure(closure, &outlined, &launch);
  snapshot_captures(&launch);

  store_map_entry(&maps, count, SLOT(closure, RECORD), SLOT(closure, SIZE),
                  map_kind(GOMP_MAP_FIRSTPRIVATE, CAPTURES_ALIGNMENT));
  if (!maps.deep_count) // The record's entry is the last, and can go if the record is empty.
    length = binary(PLUS_EXPR, size_int(count), is_nonzero(SLOT(closure, SIZE)));
  length = append_names(&maps, r, length);
  if (is_openacc(r))
    emit_openacc_launch(r, SLOT(closure, FUNCTION), &maps, length, hints);
  else
    plan_of(r->outer)->target->launch_on_device(
        runtime_call(RT_GOMP_target_ext, device_of(r), SLOT(closure, FUNCTION), length,
                     address_of(maps.addresses), address_of(maps.sizes), address_of(maps.kinds),
                     flags_of(r), dependences ? dependences : null_pointer_node, hints));
  end_launch(&launch);
  free_map_arrays(&maps);
  free_buffer(heap);
}

// Each version starts from the copies as they were prepared.
static void emit_version(region *r) {
  auto_vec<copy> prepared;
  FOR_EACH_COPY (v, r->outer)
    prepared.safe_push(*v->copy);
  emit_target_body(r->outer, r);
  unsigned i = 0;
  FOR_EACH_COPY (v, r->outer)
    *v->copy = prepared[i++];
}

// The offload compiler must not see the name of the host's version, which it will not be given. So
// that is a closure, which the target's own calls through a pointer.
void lower_version(region *r) {
  if (r->plan->is_for_device_alone)
    return emit_version(r);
  tree closure = new_closure(REGION_CLOSURE);
  SLOT(closure, FUNCTION) = SLOT(r->outer->lowering->closure, HOST_VERSION);
  sequence body, launch;
  begin_closure(closure, &body);
  emit_version(r);
  end_closure(closure, &body, &launch);
  emit_direct_call(closure);
  end_launch(&launch);
}

void lower_target_data(region *r) {
  refuse_newer_maps(r);
  map_list maps = {};
  collect_maps(&maps, r);
  tree length = append_names(&maps, r, emit_map_arrays(&maps, r, 0));
  if (is_openacc(r))
    emit_openacc_data_start(r, &maps, length);
  else
    emit(runtime_call(RT_GOMP_target_data_ext, device_of(r), length, address_of(maps.addresses),
                      address_of(maps.sizes), address_of(maps.kinds)));
  bind_maps(&maps, r, fold_convert(ptr_type_node, address_of(maps.addresses)));
  free_map_arrays(&maps);
  sequence cleanup;
  begin_sequence(&cleanup);
  emit(runtime_call(is_openacc(r) ? RT_GOACC_data_end : RT_GOMP_target_end_data));
  lower_body_before(r, end_sequence(&cleanup));
  unbind_maps(&maps);
}

// target update, target enter data and target exit data.
void lower_data_motion(region *r) {
  tree heap, dependences = build_dependences(r, &heap);
  refuse_newer_maps(r);
  map_list maps = {};
  collect_maps(&maps, r);
  tree length = append_names(&maps, r, emit_map_arrays(&maps, r, 0));
  if (is_openacc(r))
    emit_openacc_data_motion(r, &maps, length);
  else
    emit(runtime_call(r->directive == DIR_TARGET_UPDATE ? RT_GOMP_target_update_ext
                                                        : RT_GOMP_target_enter_exit_data,
                      device_of(r), length, address_of(maps.addresses), address_of(maps.sizes),
                      address_of(maps.kinds), flags_of(r),
                      dependences ? dependences : null_pointer_node));
  free_map_arrays(&maps);
  free_buffer(heap);
}
