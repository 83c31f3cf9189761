// SPDX-License-Identifier: GPL-3.0-or-later
// A variable travels by address if the source takes that, even only for `std::max`, `std::swap` or
// a vector's `operator[]`. The region must then load it again after any store or call. Once such
// helpers have been inlined it often shows that nothing can change the variable during the region,
// and this pass then has each thread start with a copy, which GCC keeps in registers.
#include "gcc/bridge.h"

#include "tree-into-ssa.h"

#include "ir/region.h"
#include "ir/names.h"
#include "ir/remarks.h"
#include "emit/closure.h"
#include "emit/emit.h"
#include "options/options.h"
#include "passes/passes.h"
#include "passes/records.h"

// The statements of one function that take the address of each variable.
struct address_index {
  function *surveyed;
  hash_map<tree, auto_vec<gimple *>> takers;
};

static bool note_taker(gimple *stmt, tree object, tree, void *index) {
  tree base = get_base_address(object);
  if (base && DECL_P(base)) {
    auto_vec<gimple *> *takers = &((address_index *)index)->takers.get_or_insert(base);
    if (takers->is_empty() || takers->last() != stmt)
      takers->safe_push(stmt);
  }
  return false;
}

static const vec<gimple *> *takers_of(address_index *index, tree variable) {
  if (index->surveyed != cfun) {
    index->surveyed = cfun;
    index->takers.empty();
    basic_block block;
    FOR_EACH_BB_FN (block, cfun) {
      for (gphi_iterator i = gsi_start_phis(block); !gsi_end_p(i); gsi_next(&i))
        walk_stmt_load_store_addr_ops(i.phi(), index, NULL, NULL, note_taker);
      for (gimple_stmt_iterator i = gsi_start_nondebug_bb(block); !gsi_end_p(i);
           gsi_next_nondebug(&i))
        walk_stmt_load_store_addr_ops(gsi_stmt(i), index, NULL, NULL, note_taker);
    }
  }
  return index->takers.get(variable);
}

bool has_restrict_member(tree type) {
  type = strip_array_types(type);
  if (RECORD_OR_UNION_TYPE_P(type))
    for (tree field = TYPE_FIELDS(type); field; field = DECL_CHAIN(field))
      if (TREE_CODE(field) == FIELD_DECL &&
          (TYPE_RESTRICT(TREE_TYPE(field)) || has_restrict_member(TREE_TYPE(field))))
        return true;
  return false;
}

// GCC would not see that a copy's members are restrict.
static bool is_worth_copying(tree variable) {
  if (!variable || !auto_var_p(variable) || TREE_THIS_VOLATILE(variable))
    return false;
  tree type = TREE_TYPE(variable);
  return IN_RANGE(int_size_in_bytes(type), 1, LARGEST_CAPTURED_VALUE) &&
         TREE_CODE(type) != ARRAY_TYPE && !has_restrict_member(type);
}

// Lists by offset the variables that the launch only lends to its region.
static void find_loans(const ipa_ref *launch, address_index *index, vec<constant> *loans) {
  push_cfun(as_a<cgraph_node *>(launch->referring)->get_fun());
  tree record = pointee_of(gimple_call_arg(launch->stmt, 1));
  auto_vec<constant> stores;
  read_stores(launch->stmt, record, &stores);
  for (const constant &store : stores) {
    tree variable = pointee_of(store.value);
    const vec<gimple *> *takers = is_worth_copying(variable) ? takers_of(index, variable) : NULL;
    if (takers && is_only_lent(variable, *takers, record))
      loans->safe_push({store.offset, variable, false});
  }
  pop_cfun();
}

static bool is_alike(tree variable, tree other) {
  return other && types_compatible_p(TREE_TYPE(variable), TREE_TYPE(other)) &&
         DECL_ALIGN(variable) == DECL_ALIGN(other);
}

static void find_common_loans(cgraph_node *closure, address_index *index, vec<constant> *common) {
  ipa_ref *reference;
  for (unsigned i = 0; closure->iterate_referring(i, reference); i++) {
    auto_vec<constant> loans;
    if (closure_argument(reference->stmt, closure->decl) == 0)
      find_loans(reference, index, &loans);
    if (i == 0)
      common->safe_splice(loans);
    unsigned from, to;
    constant *c;
    VEC_ORDERED_REMOVE_IF(*common, from, to, c, !is_alike(c->value, constant_at(loans, c->offset)));
  }
}

// An object of a class is copied as bytes: the copy is only read, and so needs no constructor.
static void copy_after(gimple *load, tree variable) {
  tree type = TYPE_MAIN_VARIANT(TREE_TYPE(variable)), pointer = gimple_assign_lhs(load);
  if (!is_gimple_reg_type(type))
    type = build_array_type_nelts(char_type_node, int_size_in_bytes(type));
  tree copy = create_tmp_var(type), original = copy_ssa_name(pointer);
  TREE_ADDRESSABLE(copy) = DECL_USER_ALIGN(copy) = true;
  SET_DECL_ALIGN(copy, DECL_ALIGN(variable));
  gimple_seq code = NULL;
  tree value = build2(MEM_REF, type, original, build_int_cst(ptr_type_node, 0));
  if (is_gimple_reg_type(type)) {
    gimple_seq_add_stmt(&code, gimple_build_assign(make_ssa_name(type), value));
    value = gimple_assign_lhs(gimple_seq_last_stmt(code));
  }
  gimple_seq_add_stmt(&code, gimple_build_assign(copy, value));
  gimple_assign_set_lhs(load, original);
  update_stmt(load);
  gimple_seq_add_stmt(&code, gimple_build_assign(pointer, build_fold_addr_expr(copy)));
  gimple_stmt_iterator position = gsi_for_stmt(load);
  gsi_insert_seq_after(&position, code, GSI_SAME_STMT);
}

static void report(const cgraph_node *closure, tree variable) {
  if (const char *name = user_name(variable))
    remark_optimised(construct_of_function(closure->decl),
                     "each thread copies '%s', which nothing can change meanwhile", name);
  if (dump_file)
    fprintf(dump_file, "%s: a copy of %s\n", closure->name(), get_name(variable) ?: "a temporary");
}

static void make_copies(cgraph_node *closure, const vec<constant> &loans) {
  push_cfun(closure->get_fun());
  for (const constant &loan : loans) {
    auto_vec<gimple *> loads;
    if (find_loads(closure, loan.offset, &loads) && loads.length() == 1) {
      copy_after(loads[0], loan.value);
      report(closure, loan.value);
    }
  }
  mark_virtual_operands_for_renaming(cfun);
  update_ssa(TODO_update_ssa_only_virtuals);
  if (flag_tree_pta)
    compute_may_aliases();
  free_dominance_info(CDI_DOMINATORS);
  pop_cfun();
}

static bool is_candidate(cgraph_node *node) {
  return is_joined_closure(node->decl) && !node->offloadable && !node->force_output &&
         !node->callers && !opt_for_fn(node->decl, optimize_size) &&
         !opt_for_fn(node->decl, optimize_debug) && !flag_sanitize;
}

// The list of functions has a closure before those nested in it, to which it may lend its copy.
void copy_unchanged_variables(void) {
  if (seen_error() || has_option(OPTION_NO_OWN_COPIES))
    return;
  address_index index;
  index.surveyed = NULL;
  cgraph_node *node;
  FOR_EACH_FUNCTION_WITH_GIMPLE_BODY (node) {
    auto_vec<constant> loans;
    if (is_candidate(node))
      find_common_loans(node, &index, &loans);
    if (loans.is_empty())
      continue;
    make_copies(node, loans);
    if (index.surveyed == node->get_fun())
      index.surveyed = NULL;
  }
}
