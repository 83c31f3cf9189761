// SPDX-License-Identifier: GPL-3.0-or-later
// The record in which a closure's captures travel: its layout, and the code at both ends.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "ir/remarks.h"
#include "emit/closure.h"
#include "emit/emit.h"
#include "outline/frame.h"
#include "passes/passes.h"
#include "target/target.h"
#include "gpu_image.h"

static tree field_type(const capture *c) {
  tree type = TREE_TYPE(c->stays_in_record ? c->decl : c->local);
  // A field's type cannot depend on a variable.
  return variably_modified_type_p(type, NULL_TREE) ? ptr_type_node : TYPE_MAIN_VARIANT(type);
}

static int by_alignment(const void *a, const void *b) {
  const capture *first = *(capture *const *)a, *second = *(capture *const *)b;
  int wider = (int)TYPE_ALIGN_UNIT(field_type(second)) - (int)TYPE_ALIGN_UNIT(field_type(first));
  return wider ? wider : (first > second) - (first < second);
}

// With no padding, more records fit the cache line that wakes a worker.
void lay_out_record(frame *f) {
  auto_vec<capture *> order;
  for (capture &c : f->captures)
    order.safe_push(&c);
  unsigned fixed = list_length(SLOT(f->closure, HEAD));
  gcc_qsort(order.address() + fixed, order.length() - fixed, sizeof(capture *), by_alignment);
  tree record = begin_record(".omp_captures");
  for (capture *c : order) {
    c->field = add_field(record, DECL_NAME(c->decl), field_type(c));
    remark_passing(construct_of_closure(f->closure), c->decl,
                   c->passing == BY_VALUE     ? PASSED_BY_VALUE
                   : c->passing == BY_ADDRESS ? PASSED_BY_ADDRESS
                                              : PASSED_BY_ADDRESS_OF_COPY);
    remark_field(construct_of_closure(f->closure), c->decl, c->field);
  }
  f->record_type = end_record(record);
  remark_function(construct_of_closure(f->closure), f->function);
}

static bool fits_kernel_parameter(const frame *f, unsigned words) {
  return TYPE_ALIGN_UNIT(f->record_type) <= GPU_PARAMETER_ALIGNMENT &&
         sizeof(gpu_launch) + gpu_record_offset(words) + int_size_in_bytes(f->record_type) <=
             GPU_LARGEST_PARAMETER;
}

// A native kernel has the record itself after the addresses, if they all fit its parameter.
static tree find_target_record(const frame *f, tree addresses) {
  tree mode = SLOT(f->closure, KERNEL_MODE), record = temporary(ptr_type_node, "record");
  unsigned words = tree_to_uhwi(SLOT(f->closure, MAP_INDEX));
  bool is_in_parameter = mode && fits_kernel_parameter(f, words);
  if (is_in_parameter)
    emit_mark("kernel %d %u %d", (int)tree_to_shwi(mode), words,
              (int)int_size_in_bytes(f->record_type));
  else if (mode)
    emit_mark("kernel %d", (int)tree_to_shwi(mode));
  tree branch = is_in_parameter ? begin_if_native() : NULL_TREE;
  if (is_in_parameter) {
    emit_assign(record, offset_by(addresses, size_int(gpu_record_offset(words))));
    branch = begin_else(branch);
  }
  if (!f->captures.is_empty())
    emit_assign(record, element_at(addresses, size_int(words), ptr_type_node));
  end_if(branch);
  return record;
}

gbind *unpack_record(const frame *f) {
  sequence scope;
  begin_scope(&scope);
  enum closure_kind kind = kind_of(f->closure);
  tree first = DECL_ARGUMENTS(f->function), second = DECL_CHAIN(first);
  emit_assign(SLOT(f->closure, ARGUMENT), first);
  emit_assign(SLOT(f->closure, OWN_SIZE), size_of(f->record_type));
  if (kind == TEAM_CLOSURE) {
    emit_assign(SLOT(f->closure, THREAD_NUMBER), second);
    emit_assign(SLOT(f->closure, TEAM_SIZE), DECL_CHAIN(second));
  }
  tree address = kind == COPY_CLOSURE ? second : first;
  if (kind == TARGET_CLOSURE)
    address = find_target_record(f, first);
  if (SLOT(f->closure, IS_FORKED))
    emit_mark("forked");
  for (const capture &c : f->captures) {
    // Each record has a type of its own. Reading it as untyped memory lets identical closures fold.
    tree record = build2(MEM_REF, f->record_type, address, build_int_cst(ptr_type_node, 0));
    TREE_THIS_NOTRAP(record) = true;
    tree field = member(record, c.field);
    emit_assign(c.local, c.stays_in_record ? address_of(field) : field);
  }
  return end_scope(&scope);
}

struct record_filling {
  const frame *f;
  auto_vec<tree> sources; // For each field.
  gimple_seq epilogue;
};

static void begin_insertion(sequence *code) {
  push_gimplify_context();
  begin_sequence(code);
}

static void insert_before(gimple_stmt_iterator *position, sequence *code) {
  // The body may well use a variable only where it has been set.
  suppress_uninitialized(end_sequence(code));
  pop_gimplify_context(NULL);
  gsi_insert_seq_before_without_update(position, code->statements, GSI_SAME_STMT);
}

// If a variable has been set only just before the tuple, the record can be filled in the same way.
static void find_sources(record_filling *l, gimple_stmt_iterator tuple) {
  hash_map<tree, tree> just_set;
  for (gsi_prev(&tuple); !gsi_end_p(tuple); gsi_prev(&tuple)) {
    gimple *stmt = gsi_stmt(tuple);
    if (gimple_assign_load_p(stmt) && gimple_store_p(stmt) &&
        !TREE_THIS_VOLATILE(gimple_assign_rhs1(stmt)))
      just_set.put(gimple_assign_lhs(stmt), gimple_assign_rhs1(stmt));
  }
  for (const capture &c : l->f->captures) {
    tree *origin = c.stays_in_record ? just_set.get(c.outside) : NULL;
    tree passed = origin ? *origin : c.outside;
    if (c.passing == BY_ADDRESS_OF_COPY) {
      passed = addressable_temporary(TREE_TYPE(c.decl), get_name(c.decl));
      emit_assign(passed, c.outside);
      gimple_seq *before = emit_into(&l->epilogue);
      emit_assign(c.outside, passed);
      emit_into(before);
    }
    l->sources.safe_push(c.passing == BY_VALUE ? passed : address_of(passed));
  }
}

// Returns the address of a new record.
static tree pack_record(record_filling *l) {
  if (l->sources.is_empty())
    return null_pointer_node;
  tree record = addressable_temporary(l->f->record_type, ".omp_data");
  if (SLOT(l->f->closure, HAS_PAYLOAD))
    note_payload_record(record);
  for (unsigned i = 0; i < l->sources.length(); i++)
    emit_assign(member(record, l->f->captures[i].field), l->sources[i]);
  gimple_seq *before = emit_into(&l->epilogue);
  emit_end_of_life(record);
  emit_into(before);
  return address_of(record);
}

bool is_host_version(const frame *f) {
  return f->outer && SLOT(f->outer->closure, HOST_VERSION) == SLOT(f->closure, FUNCTION);
}

// Each call gets a record of its own, which vanishes if the call is inlined.
static void complete_call(record_filling *l, gimple_stmt_iterator *position) {
  gimple *call = gsi_stmt(*position);
  tree closure = l->f->closure;
  if (is_host_version(l->f))
    l->f->outer->host_version = l->f->function;
  else if (gimple_call_fn(call) == SLOT(closure, FUNCTION))
    gimple_call_set_fndecl(call, l->f->function);
  for (unsigned i = 0; i < gimple_call_num_args(call); i++) {
    if (gimple_call_arg(call, i) == SLOT(closure, FUNCTION))
      gimple_call_set_arg(call, i, address_of(l->f->function));
    if (gimple_call_arg(call, i) == SLOT(closure, RECORD)) {
      sequence code;
      begin_insertion(&code);
      gimple_call_set_arg(call, i, pack_record(l));
      insert_before(position, &code);
    }
  }
}

void complete_launch(const frame *f, gimple_stmt_iterator *tuple) {
  record_filling l = {f, {}, NULL};
  sequence code;
  begin_insertion(&code);
  if (f->host_version)
    emit_assign(SLOT(f->closure, HOST_VERSION), address_of(f->host_version));
  find_sources(&l, *tuple);
  emit_assign(SLOT(f->closure, SIZE), size_of(f->record_type));
  emit_assign(SLOT(f->closure, ALIGNMENT), size_int(TYPE_ALIGN_UNIT(f->record_type)));
  bool is_named_in_calls = !SLOT(f->closure, HAS_PAYLOAD);
  if (!is_named_in_calls)
    emit_assign(SLOT(f->closure, FUNCTION), address_of(f->function));
  if (!takes_plain_record(f->closure))
    emit_assign(SLOT(f->closure, RECORD), pack_record(&l));
  insert_before(tuple, &code);
  gsi_replace(tuple, gimple_build_nop(), false);
  if (is_named_in_calls)
    for (gimple_stmt_iterator i = *tuple; !gsi_end_p(i); gsi_next(&i))
      if (is_gimple_call(gsi_stmt(i)))
        complete_call(&l, &i);
  gimple_stmt_iterator last = gsi_last(*tuple->seq);
  gsi_insert_seq_after_without_update(&last, l.epilogue, GSI_SAME_STMT);
}
