// SPDX-License-Identifier: GPL-3.0-or-later
// Puts the choice of a version at the top of the original function:
//
//   if ((features & needed) == needed) return version(arguments);
//
// So the function keeps its symbol, its address and its linkage, and needs nothing of the loader.
// This comes after GCC's optimisations, to which the call would be a way for pointers to escape.
#include "gcc/bridge.h"

#include "tree-into-ssa.h"

#include "passes/wide.h"

static tree load(gimple_seq *code, tree object) {
  tree value = make_ssa_name(TYPE_MAIN_VARIANT(TREE_TYPE(object)));
  gimple_seq_add_stmt(code, gimple_build_assign(value, object));
  return value;
}

static tree argument_for(gimple_seq *code, tree parameter) {
  if (!is_gimple_reg_type(TREE_TYPE(parameter)))
    return parameter;
  tree value = is_gimple_reg(parameter) ? get_or_create_ssa_default_def(cfun, parameter)
                                        : load(code, parameter);
  // Without a prototype, a `float` arrives as a `double`.
  return gimple_convert(code, DECL_ARG_TYPE(parameter), value);
}

// Gives the call a place for its result, and returns what the function is to return.
static tree pass_result_on(gcall *call) {
  tree result = DECL_RESULT(cfun->decl), type = TREE_TYPE(result);
  if (VOID_TYPE_P(type))
    return NULL_TREE;
  if (DECL_BY_REFERENCE(result)) {
    tree address = get_or_create_ssa_default_def(cfun, result);
    gimple_call_set_lhs(call, build_simple_mem_ref(address));
    gimple_call_set_return_slot_opt(call, true);
    return address;
  }
  if (is_gimple_reg_type(type))
    result = make_ssa_name(type);
  else if (aggregate_value_p(result, cfun->decl))
    gimple_call_set_return_slot_opt(call, true);
  else
    result = create_tmp_var(type);
  gimple_call_set_lhs(call, result);
  return result;
}

static gimple_seq tail_call_of(tree version) {
  gimple_seq code = NULL;
  auto_vec<tree> arguments;
  for (tree parameter = DECL_ARGUMENTS(cfun->decl); parameter; parameter = DECL_CHAIN(parameter))
    arguments.safe_push(argument_for(&code, parameter));
  gcall *call = gimple_build_call_vec(version, arguments);
  if (DECL_STATIC_CHAIN(version))
    gimple_call_set_chain(call, cfun->static_chain_decl
                                    ? argument_for(&code, cfun->static_chain_decl)
                                    : null_pointer_node);
  gimple_call_set_tail(call, true);
  cfun->tail_call_marked = true;
  tree result = pass_result_on(call);
  gimple_seq_add_stmt(&code, call);
  gimple_seq_add_stmt(&code, gimple_build_return(result));
  return code;
}

static gimple_seq test_for(const vector_unit *unit) {
  gimple_seq code = NULL;
  tree needed = build_int_cst(unsigned_type_node, unit->features);
  tree features = load(&code, processor_features());
  tree present = gimple_build(&code, BIT_AND_EXPR, unsigned_type_node, features, needed);
  gimple_seq_add_stmt(&code, gimple_build_cond(EQ_EXPR, present, needed, NULL_TREE, NULL_TREE));
  return code;
}

static void fill(basic_block block, gimple_seq code) {
  gimple_seq_set_location(code, DECL_SOURCE_LOCATION(cfun->decl));
  gimple_stmt_iterator position = gsi_start_bb(block);
  gsi_insert_seq_after(&position, code, GSI_NEW_STMT);
}

void dispatch_to(tree version, const vector_unit *unit) {
  free_dominance_info(CDI_DOMINATORS);
  basic_block test = split_edge(single_succ_edge(ENTRY_BLOCK_PTR_FOR_FN(cfun)));
  basic_block jump = create_empty_bb(test);
  add_bb_to_loop(jump, test->loop_father);
  edge stay = single_succ_edge(test), leave = make_edge(test, jump, EDGE_TRUE_VALUE);
  stay->flags = EDGE_FALSE_VALUE;
  stay->probability = leave->probability = profile_probability::even();
  jump->count = leave->count();
  make_single_succ_edge(jump, EXIT_BLOCK_PTR_FOR_FN(cfun), 0);
  fill(test, test_for(unit));
  fill(jump, tail_call_of(version));
  mark_virtual_operands_for_renaming(cfun);
  update_ssa(TODO_update_ssa_only_virtuals);
}
