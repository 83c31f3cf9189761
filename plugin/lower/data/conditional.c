// SPDX-License-Identifier: GPL-3.0-or-later
// lastprivate(conditional:). Each assignment stamps the thread's copy with the iteration's number,
// and at the end of the construct the copy with the latest stamp goes to the original.
//
// Assignments are found in the lowered body, where every kind is a store. If the copy's address is
// taken, a store through a pointer counts when it points there. What a callee does to the copy is
// out of sight, and counts if it changes the value.
#include "gcc/bridge.h"

#include "lower/data/copy.h"

// What a copy holds until it is set, so that hardly any value leaves it unchanged.
enum { UNSET_BYTE = 0xa5 };

struct watch {
  const copy *watched;
  tree iteration;
};

static bool can_be_pointed_to(const copy *c) {
  return !DECL_P(c->object) || TREE_ADDRESSABLE(c->object);
}

static void stamp_if(const watch *w, tree condition) {
  tree skip = condition ? begin_if(condition) : NULL_TREE;
  emit_assign(w->watched->stamp, add_constant(w->iteration, 1));
  end_if(skip);
}

static void note_store_at(const watch *w, tree address) {
  if (can_be_pointed_to(w->watched))
    stamp_if(
        w, compare(EQ_EXPR, fold_convert(ptr_type_node, address), address_of(w->watched->object)));
}

static void note_store(const watch *w, tree stored) {
  tree base = stored ? get_base_address(stored) : NULL_TREE;
  if (base == w->watched->object)
    stamp_if(w, NULL_TREE);
  else if (base && TREE_CODE(base) == MEM_REF)
    note_store_at(w, offset_by(fold_convert(ptr_type_node, TREE_OPERAND(base, 0)),
                               fold_convert(sizetype, TREE_OPERAND(base, 1))));
}

// A compare-and-swap may fail, and so is not one.
static bool always_stores_at_first_argument(const gcall *call) {
  if (!gimple_call_builtin_p(call, BUILT_IN_NORMAL) || !gimple_call_num_args(call))
    return false;
  const char *name = IDENTIFIER_POINTER(DECL_NAME(gimple_call_fndecl(call)));
  for (const char *part :
       {"fetch_", "_fetch", "atomic_store", "atomic_exchange", "memcpy", "memset"})
    if (strstr(name, part))
      return true;
  return false;
}

// A device has a copy of its own, and the mapping brings that back as a callee would.
static tree note_stores_of(gimple_stmt_iterator *at, bool *is_skipped, walk_stmt_info *walk) {
  const watch *w = (const watch *)walk->info;
  gimple *stmt = gsi_stmt(*at);
  *is_skipped = gimple_code(stmt) == GIMPLE_OMP_TASK &&
                kind_of(gimple_omp_task_data_arg(stmt)) == TARGET_CLOSURE;
  sequence stamping;
  begin_sequence(&stamping);
  if (gasm *assembly = dyn_cast<gasm *>(stmt))
    for (unsigned i = 0; i < gimple_asm_noutputs(assembly); i++)
      note_store(w, TREE_VALUE(gimple_asm_output_op(assembly, i)));
  else if (!gimple_clobber_p(stmt))
    note_store(w, gimple_get_lhs(stmt));
  if (is_gimple_call(stmt) && always_stores_at_first_argument(as_a<gcall *>(stmt)))
    note_store_at(w, gimple_call_arg(stmt, 0));
  gsi_insert_seq_before_without_update(at, end_sequence(&stamping), GSI_SAME_STMT);
  return NULL_TREE;
}

static tree call_on_copy(built_in_function function, const copy *c, tree second) {
  return build_call_expr(builtin_decl_explicit(function), 3, address_of(c->object), second,
                         fold_convert(size_type_node, c->size));
}

static gimple_seq note_changes(const watch *w, gimple_seq body) {
  const copy *c = w->watched;
  sequence watched;
  begin_sequence(&watched);
  tree before = array_temporary(unsigned_char_type_node, tree_to_uhwi(c->size), "before");
  emit(build_call_expr(builtin_decl_explicit(BUILT_IN_MEMCPY), 3, address_of(before),
                       address_of(c->object), fold_convert(size_type_node, c->size)));
  emit_with_cleanup(body, NULL);
  stamp_if(w, call_on_copy(BUILT_IN_MEMCMP, c, address_of(before)));
  return end_sequence(&watched);
}

// For the lowered body of `r`, if that is one iteration or section.
gimple_seq note_assignments(const region *r, gimple_seq body) {
  const region *runner = r->directive == DIR_SECTION ? r->outer : r;
  if (!r->tracks_assignments || !runner->lowering->iteration)
    return body;
  for (const region *leaf = runner; leaf; leaf = combined_outer(leaf))
    FOR_EACH_COPY (v, leaf) {
      if (!v->copy->stamp)
        continue;
      watch w = {v->copy, runner->lowering->iteration};
      walk_stmt_info walk = {};
      walk.info = &w;
      walk_gimple_seq_mod(&body, note_stores_of, NULL, &walk);
      if (can_be_pointed_to(v->copy) && tree_fits_uhwi_p(v->copy->size))
        body = note_changes(&w, body);
    }
  return body;
}

unsigned start_conditionals(region *r) {
  unsigned count = 0;
  FOR_EACH_COPY (v, r) {
    if (!v->is_conditional)
      continue;
    copy *c = v->copy;
    // A task that shares the copy shares its stamp, which must then be in memory too.
    c->stamp = (can_be_pointed_to(c) ? addressable_temporary : temporary)(COUNT_TYPE, "stamp");
    emit_assign(c->stamp, count_constant(0));
    if (can_be_pointed_to(c) && !(v->sharing & FIRSTPRIVATE) && copies_as_value(v))
      emit(call_on_copy(BUILT_IN_MEMSET, c, build_int_cst(integer_type_node, UNSET_BYTE)));
    count++;
  }
  return count;
}

void copy_out_conditionals(region *r) {
  tree address = r->lowering->team_memory;
  FOR_EACH_COPY (v, r) {
    if (!v->copy->stamp)
      continue;
    tree latest = object_at(address, COUNT_TYPE);
    address = offset_by(address, size_of(COUNT_TYPE));
    tree unassigned = begin_if(v->copy->stamp);
    emit(runtime_call(RT_GOMP_atomic_start));
    tree earlier = begin_if(compare(GE_EXPR, v->copy->stamp, latest));
    emit_assign(latest, v->copy->stamp);
    emit_assignment(v->last_clause, v->copy->original, v->copy->object);
    end_if(earlier);
    emit(runtime_call(RT_GOMP_atomic_end));
    end_if(unassigned);
  }
}
