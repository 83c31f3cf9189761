// SPDX-License-Identifier: GPL-3.0-or-later
// Puts constant captures into the closures that use them. GCC cannot, as the runtime stands between
// the code that fills a record and the code that reads it.
//
// This runs over the whole file twice: before GCC's early optimisations, and after it has inlined
// and specialised functions. A closure may by then be launched from several places. If those give
// it different numbers it is cloned, much as its code would have been without the directive.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "ir/remarks.h"
#include "emit/emit.h"
#include "passes/passes.h"
#include "passes/records.h"

// Its argument is the offset of the first field that the runtime leaves alone.
// A name that started with "omp " would stop -fipa-icf from folding identical closures.
static const char closure_attribute[] = "lite closure";

enum { DEEPEST_EXPRESSION = 8, MOST_VERSIONS = 8 };
// In statements, at -O2 and at -O3.
enum { LARGEST_CLONE = 100, LARGEST_EAGER_CLONE = 400 };

// A call of the closure, or one that hands it to the runtime.
struct launch {
  cgraph_node *caller;
  gimple *call; // Null for any other use of the closure.
  vec<constant> constants;
  unsigned version;
};

void admit_constants(tree function, tree first_offset) {
  add_attribute(function, closure_attribute, first_offset);
}

bool comes_from_closure(tree function) {
  return lookup_attribute(closure_attribute, DECL_ATTRIBUTES(function));
}

// GCC's own clones of a closure have its attribute, but other parameters. So do the
// functions that it makes of assumptions.
static bool is_closure(tree function) {
  return cgraph_node::get(function)->address_taken && VOID_TYPE_P(TREE_TYPE(TREE_TYPE(function))) &&
         comes_from_closure(function);
}

// Only a team's closure has one.
tree team_size_parameter(tree function) {
  return is_closure(function) ? chain_index(2, DECL_ARGUMENTS(function)) : NULL_TREE;
}

static void add_launch(vec<launch> *launches, cgraph_node *closure, symtab_node *user,
                       gimple *call) {
  launch s = {dyn_cast<cgraph_node *>(user), call, vNULL, 0};
  if (call) {
    push_cfun(s.caller->get_fun());
    read_constants(call, closure->decl, &s.constants);
    pop_cfun();
  }
  launches->safe_push(s);
}

// Carries out the inlining that GCC has decided on for the closure's users.
static void finish_users(cgraph_node *closure, hash_set<cgraph_node *> *finished) {
  auto_vec<cgraph_node *> users;
  ipa_ref *reference;
  for (unsigned i = 0; closure->iterate_referring(i, reference); i++)
    if (cgraph_node *user = dyn_cast<cgraph_node *>(reference->referring))
      users.safe_push(user->inlined_to ? user->inlined_to : user);
  for (cgraph_edge *call = closure->callers; call; call = call->next_caller)
    users.safe_push(call->caller->inlined_to ? call->caller->inlined_to : call->caller);
  users.safe_push(closure);
  for (cgraph_node *user : users) {
    if (!user->has_gimple_body_p() || user->in_other_partition || finished->add(user))
      continue;
    user->get_body();
    push_cfun(user->get_fun());
    cgraph_edge::rebuild_references();
    pop_cfun();
  }
}

static void find_launches(cgraph_node *closure, hash_set<cgraph_node *> *finished,
                          vec<launch> *launches) {
  if (closure->externally_visible || closure->used_from_other_partition || closure->force_output)
    add_launch(launches, closure, closure, NULL);
  ipa_ref *reference;
  for (unsigned i = 0; closure->iterate_referring(i, reference); i++) {
    cgraph_node *user = dyn_cast<cgraph_node *>(reference->referring);
    bool is_launch =
        user && finished->contains(user) && closure_argument(reference->stmt, closure->decl) >= 0;
    add_launch(launches, closure, reference->referring, is_launch ? reference->stmt : NULL);
  }
  for (cgraph_edge *call = closure->callers; call; call = call->next_caller)
    add_launch(launches, closure, call->caller,
               finished->contains(call->caller) ? call->call_stmt : NULL);
}

// Whether a loop or a callee would get a constant if `value` were one. The length of a shared loop
// does not get that far, as it is divided by the size of the team.
static bool reaches_loop(tree value, unsigned depth) {
  imm_use_iterator uses;
  use_operand_p use;
  if (!value || TREE_CODE(value) != SSA_NAME || depth == DEEPEST_EXPRESSION)
    return false;
  FOR_EACH_IMM_USE_FAST (use, uses, value) {
    gimple *user = USE_STMT(use);
    if (is_gimple_debug(user))
      continue;
    if (is_gimple_call(user) ? !is_runtime_function(gimple_call_fndecl(user))
                             : bb_loop_depth(gimple_bb(user)) > 0)
      return true;
    if (gimple_code(user) == GIMPLE_PHI
            ? reaches_loop(gimple_phi_result(user), depth + 1)
            : is_gimple_assign(user) && num_ssa_operands(user, SSA_OP_USE) == 1 &&
                  reaches_loop(gimple_assign_lhs(user), depth + 1))
      return true;
  }
  return false;
}

// A number that can shape a loop, passed as Fortran does or by value, or a function.
static bool can_shape_code(tree value) {
  tree object = TREE_CODE(value) == ADDR_EXPR ? TREE_OPERAND(value, 0) : value;
  return TREE_CODE(object) == FUNCTION_DECL ||
         (INTEGRAL_TYPE_P(TREE_TYPE(object)) &&
          (TREE_CONSTANT(object) || TREE_READONLY(object) || TREE_CODE(object) == CONST_DECL));
}

static void weigh_constants(cgraph_node *closure, vec<launch> *launches) {
  auto_bitmap useful;
  imm_use_iterator uses;
  use_operand_p use;
  if (tree record = record_of(closure))
    FOR_EACH_IMM_USE_FAST (use, uses, record) {
      HOST_WIDE_INT offset = offset_loaded(USE_STMT(use), closure->decl, record);
      if (offset >= 0 && reaches_loop(gimple_assign_lhs(USE_STMT(use)), 0))
        bitmap_set_bit(useful, offset);
    }
  for (launch &s : *launches)
    for (constant &c : s.constants)
      c.is_worth_a_clone = can_shape_code(c.value) && bitmap_bit_p(useful, c.offset);
}

static bool agrees(const launch *other, const constant *c) {
  tree value = constant_at(other->constants, c->offset);
  return value && operand_equal_p(value, c->value, 0);
}

static bool loses_nothing_with(const launch *s, const launch *other) {
  for (const constant &c : s->constants)
    if (c.is_worth_a_clone && !agrees(other, &c))
      return false;
  return true;
}

static bool may_be_cloned(cgraph_node *closure) {
  unsigned size = 0;
  basic_block block;
  FOR_EACH_BB_FN (block, closure->get_fun())
    size += count_statements(block);
  return !closure->optimize_for_size_p() && tree_versionable_function_p(closure->decl) &&
         size <= (opt_for_fn(closure->decl, flag_ipa_cp_clone) ? LARGEST_EAGER_CLONE
                  : opt_for_fn(closure->decl, flag_ipa_cp)     ? LARGEST_CLONE
                                                               : 0);
}

// Returns how many versions there are to be. Version 0 is the closure itself.
static unsigned sort_into_versions(cgraph_node *closure, vec<launch> *launches) {
  if (launches->length() < 2 || !may_be_cloned(closure))
    return 1;
  weigh_constants(closure, launches);
  auto_vec<const launch *> founders;
  founders.safe_push(&(*launches)[0]);
  for (const launch &s : *launches)
    if (s.caller == closure) // A clone would bring new launches with it.
      return 1;
    else if (!s.call)
      founders[0] = &s;
  for (launch &s : *launches) {
    while (s.version < founders.length() && !(loses_nothing_with(&s, founders[s.version]) &&
                                              loses_nothing_with(founders[s.version], &s)))
      s.version++;
    if (s.version == MOST_VERSIONS)
      s.version = 0;
    else if (s.version == founders.length())
      founders.safe_push(&s);
  }
  return founders.length();
}

static void find_common_constants(const vec<launch> &launches, unsigned version,
                                  vec<constant> *common) {
  bool is_first = true;
  for (const launch &s : launches) {
    if (s.version != version)
      continue;
    if (is_first)
      common->safe_splice(s.constants);
    is_first = false;
    unsigned from, to;
    constant *c;
    VEC_ORDERED_REMOVE_IF(*common, from, to, c, !agrees(&s, c));
  }
}

static void report(cgraph_node *closure, tree loaded, tree value, bool has_clones) {
  tree field = TREE_CODE(loaded) == COMPONENT_REF ? TREE_OPERAND(loaded, 1) : NULL_TREE;
  if (field)
    remark_constant(field, value, has_clones);
  else
    remark_optimised(construct_of_function(closure->decl), "constants reach the body");
  if (dump_file) {
    fprintf(dump_file, "%s: %s is ", closure->name(),
            (field ? get_name(field) : NULL) ?: "a capture");
    print_generic_expr(dump_file, value);
    fputc('\n', dump_file);
  }
}

static void substitute(cgraph_node *closure, const vec<constant> &constants,
                       HOST_WIDE_INT first_offset, bool has_clones) {
  tree record = record_of(closure);
  if (!record || constants.is_empty())
    return;
  push_cfun(closure->get_fun());
  imm_use_iterator uses;
  gimple *load;
  FOR_EACH_IMM_USE_STMT (load, uses, record) {
    HOST_WIDE_INT offset = offset_loaded(load, closure->decl, record);
    tree value = offset >= first_offset ? constant_at(constants, offset) : NULL_TREE;
    if (!value || !useless_type_conversion_p(TREE_TYPE(gimple_assign_lhs(load)), TREE_TYPE(value)))
      continue;
    report(closure, gimple_assign_rhs1(load), value, has_clones);
    gimple_stmt_iterator position = gsi_for_stmt(load);
    gimple_assign_set_rhs_from_tree(&position, unshare_expr_without_location(value));
    update_stmt(gsi_stmt(position));
  }
  cgraph_edge::rebuild_references();
  pop_cfun();
}

static void redirect(const launch *s, cgraph_node *closure, cgraph_node *clone) {
  push_cfun(s->caller->get_fun());
  int argument = closure_argument(s->call, closure->decl);
  if (argument >= 0) {
    gimple_call_set_arg(s->call, argument, build_fold_addr_expr(clone->decl));
    remove_reference(s->caller, closure, s->call);
    s->caller->create_reference(clone, IPA_REF_ADDR, s->call);
  } else {
    s->caller->get_edge(s->call)->redirect_callee(clone);
    gimple_call_set_fndecl(s->call, clone->decl);
  }
  update_stmt(s->call);
  pop_cfun();
}

static cgraph_node *clone_closure(cgraph_node *closure) {
  cgraph_node *clone =
      closure->create_version_clone_with_body(vNULL, NULL, NULL, NULL, NULL, "constprop");
  clone->local = false; // The runtime calls it, by the usual convention.
  clone->mark_address_taken();
  return clone;
}

static void specialise(cgraph_node *closure, tree attribute, hash_set<cgraph_node *> *finished) {
  finish_users(closure, finished);
  auto_vec<launch> launches;
  find_launches(closure, finished, &launches);
  unsigned versions = sort_into_versions(closure, &launches);
  for (unsigned version = versions; version-- > 0;) {
    cgraph_node *node = version ? clone_closure(closure) : closure;
    for (const launch &s : launches) {
      if (version && s.version == version)
        redirect(&s, closure, node);
      if (s.call && s.version == version)
        mark_if_self_contained(s.call, node);
    }
    auto_vec<constant> common;
    find_common_constants(launches, version, &common);
    substitute(node, common, tree_to_shwi(TREE_VALUE(TREE_VALUE(attribute))), versions > 1);
  }
  for (launch &s : launches)
    s.constants.release();
}

// The list of functions has the newest first, and so a closure before those nested in it.
void propagate_constants(void) {
  if (seen_error())
    return;
  auto_vec<cgraph_node *> closures;
  cgraph_node *node;
  FOR_EACH_FUNCTION_WITH_GIMPLE_BODY (node)
    if (!node->inlined_to && !node->in_other_partition && is_closure(node->decl))
      closures.safe_push(node);
  hash_set<cgraph_node *> finished;
  for (cgraph_node *closure : closures)
    specialise(closure, lookup_attribute(closure_attribute, DECL_ATTRIBUTES(closure->decl)),
               &finished);
}
