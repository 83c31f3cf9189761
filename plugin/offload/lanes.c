// SPDX-License-Identifier: GPL-3.0-or-later
// Decides which of the loops that lower/loops/warp.c has spread over lanes may stay so. It runs
// after early optimisation, when small functions have been inlined and most variables are
// registers.
//
// The lanes of a warp have registers of their own, but share the function's frame. Variables can be
// moved from there to a stack for each lane, which is tiny and also holds the frames of any calls.
// Nothing checks either at run time. And when the lanes join, all their live registers must agree.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "ir/remarks.h"
#include "emit/emit.h"
#include "offload/offload.h"

// In bytes: the offload compiler's -msoft-stack-reserve-local, and what its libm takes of that.
enum { LANE_STACK = 128, LIBRARY_FRAMES = 64 };

static const char lane_attribute[] = "omp simt private";

struct proposal {
  construct_id construct;
  bool is_refused;
};

static vec<proposal> proposals;

tree propose_lanes(unsigned construct) {
  proposals.safe_push({construct, false});
  return build_int_cst(ptr_type_node, proposals.length() - 1);
}

void give_to_each_lane(tree decl) {
  if (!lookup_attribute(lane_attribute, DECL_ATTRIBUTES(decl)))
    add_attribute(decl, lane_attribute, NULL_TREE);
}

// ---- The function's frame ----

struct frame_use {
  unsigned mentions;
  bool is_stored_whole;
  bool ends_life;
};

typedef hash_map<tree, frame_use> frame_uses;

static frame_use *use_of(tree reference, void *uses) {
  tree decl = get_base_address(reference);
  bool is_in_frame = decl && DECL_P(decl) && auto_var_p(decl) && TREE_CODE(decl) != LABEL_DECL;
  return is_in_frame ? &((frame_uses *)uses)->get_or_insert(decl) : NULL;
}

static bool note_mention(gimple *, tree base, tree, void *uses) {
  if (frame_use *use = use_of(base, uses))
    use->mentions++;
  return false;
}

static bool note_store(gimple *stmt, tree base, tree, void *uses) {
  frame_use *use = use_of(base, uses);
  if (use && gimple_clobber_p(stmt)) {
    use->ends_life = true;
  } else if (use) {
    use->mentions++;
    use->is_stored_whole |= is_gimple_reg_type(TREE_TYPE(get_base_address(base)));
  }
  return false;
}

static void note_frame_uses(gimple *stmt, frame_uses *uses) {
  if (!is_gimple_debug(stmt))
    walk_stmt_load_store_addr_ops(stmt, uses, note_mention, note_store, note_mention);
}

static void list_statements(basic_block block, vec<gimple *> *statements) {
  for (gphi_iterator i = gsi_start_phis(block); !gsi_end_p(i); gsi_next(&i))
    statements->safe_push(i.phi());
  for (gimple_stmt_iterator i = gsi_start_bb(block); !gsi_end_p(i); gsi_next(&i))
    statements->safe_push(gsi_stmt(i));
}

static void list_statements(function *whole, vec<gimple *> *statements) {
  basic_block block;
  FOR_EACH_BB_FN (block, whole)
    list_statements(block, statements);
}

// ---- What lanes can run ----

// The code between the lanes' parting and their joining.
struct parted_code {
  auto_vec<gimple *> statements;
  hash_set<gimple *> members;
  hash_set<cgraph_node *> callees;
  bool calls_library;
  auto_vec<tree> variables; // To be moved to the lanes' stacks.
};

static void find_parted_code(gimple *parting, parted_code *code) {
  auto_vec<basic_block> pending;
  hash_set<basic_block> reached;
  pending.safe_push(gimple_bb(parting));
  while (!pending.is_empty()) {
    basic_block block = pending.pop();
    auto_vec<gimple *> statements;
    list_statements(block, &statements);
    bool has_parted = block != gimple_bb(parting), has_joined = false;
    for (gimple *stmt : statements) {
      has_joined |= has_parted && gimple_call_internal_p(stmt, IFN_GOMP_SIMT_EXIT) &&
                    gimple_call_arg(stmt, 0) == gimple_call_lhs(parting);
      if (has_parted && !has_joined)
        code->members.add(*code->statements.safe_push(stmt));
      has_parted |= stmt == parting;
    }
    for (edge next : *block->succs)
      if (!has_joined && next->dest != EXIT_BLOCK_PTR_FOR_FN(cfun) && !reached.add(next->dest))
        pending.safe_push(next->dest);
  }
}

// The offload compiler passes anything else through the caller's frame, also to its own helpers.
static bool passes_in_registers(const gcall *call) {
  for (unsigned i = 0; i < gimple_call_num_args(call); i++)
    if (!fits_device_register(TREE_TYPE(gimple_call_arg(call, i))))
      return false;
  tree result = gimple_call_return_type(call);
  return (VOID_TYPE_P(result) || fits_device_register(result)) &&
         !stdarg_p(gimple_call_fntype(call));
}

static bool needs_no_helper(const gassign *stmt) {
  tree type = TREE_TYPE(gimple_assign_lhs(stmt));
  tree_code code = gimple_assign_rhs_code(stmt);
  if (TREE_CODE(type) == COMPLEX_TYPE)
    return code != MULT_EXPR && code != RDIV_EXPR;
  return AGGREGATE_TYPE_P(type) || fits_device_register(type);
}

// Their frames overflow a lane's stack when the argument is large.
static bool reduces_angles(const char *name) {
  name += startswith(name, "__builtin_") ? strlen("__builtin_") : 0;
  for (const char *family : {"sin", "cos", "tan", "j0", "j1", "jn", "y0", "y1", "yn"})
    if (startswith(name, family) && name[strlen(family)] != 'h')
      return true;
  return false;
}

static bool is_atomic(const char *name) {
  return startswith(name, "__atomic_") || startswith(name, "__sync_");
}

static bool allows_builtin(parted_code *code, const gcall *call, const char *name) {
  if (is_atomic(name))
    return true;
  if (strstr(name, "omp_") || reduces_angles(name))
    return false;
  code->calls_library = true;
  switch (DECL_FUNCTION_CODE(gimple_call_fndecl(call))) {
  case BUILT_IN_MEMCPY:
  case BUILT_IN_MEMMOVE:
  case BUILT_IN_MEMSET:
  case BUILT_IN_PREFETCH: return true;
  default: // Those of libm are neither const nor pure, because of errno.
    return gimple_call_flags(call) & (ECF_CONST | ECF_PURE) ||
           (gimple_call_num_args(call) && SCALAR_FLOAT_TYPE_P(TREE_TYPE(gimple_call_arg(call, 0))));
  }
}

static bool allows_internal(const gcall *call) {
  switch (gimple_call_internal_fn(call)) {
  case IFN_UNIQUE:
  case IFN_GOMP_USE_SIMT:
  case IFN_GOMP_SIMT_LANE:
  case IFN_GOMP_SIMT_XCHG_BFLY:
  case IFN_GOMP_SIMT_XCHG_IDX:
  case IFN_ATOMIC_COMPARE_EXCHANGE: return true;
  default: return gimple_call_flags(call) & ECF_CONST;
  }
}

static const char *obstacle_in(parted_code *code, gimple *stmt);

// Even its own variables would be shared, if it were inlined on the device.
static bool allows_callee(parted_code *code, tree decl) {
  cgraph_node *node = cgraph_node::get(decl);
  node = node ? node->ultimate_alias_target() : NULL;
  if (!node || !node->has_gimple_body_p() || !opt_for_fn(node->decl, optimize) ||
      (DECL_WEAK(node->decl) && !DECL_COMDAT(node->decl)))
    return false;
  if (code->callees.add(node))
    return true;
  auto_vec<gimple *> statements;
  list_statements(node->get_fun(), &statements);
  frame_uses uses;
  for (gimple *stmt : statements) {
    note_frame_uses(stmt, &uses);
    if (!uses.is_empty() || obstacle_in(code, stmt))
      return false;
  }
  return true;
}

static const char *obstacle_in_call(parted_code *code, gcall *call) {
  if (gimple_call_internal_p(call))
    return allows_internal(call) ? NULL : "it holds another construct";
  tree callee = gimple_call_fndecl(call);
  if (!callee)
    return "it calls through a pointer";
  if (gimple_call_noreturn_p(call))
    return NULL;
  const char *name = IDENTIFIER_POINTER(DECL_NAME(DECL_ORIGIN(callee)));
  if (passes_in_registers(call) &&
      (gimple_call_builtin_p(call, BUILT_IN_NORMAL) ? allows_builtin(code, call, name)
                                                    : allows_callee(code, callee)))
    return NULL;
  static char *text;
  return text = reconcat(text, "it calls '", name, "'", NULL);
}

static const char *obstacle_in(parted_code *code, gimple *stmt) {
  if (gcall *call = dyn_cast<gcall *>(stmt))
    return obstacle_in_call(code, call);
  if (gimple_code(stmt) == GIMPLE_ASM)
    return "it has assembly";
  gassign *assignment = dyn_cast<gassign *>(stmt);
  return assignment && !needs_no_helper(assignment) ? "its arithmetic needs the library" : NULL;
}

// ---- What lanes leave behind ----

static bool is_same_in_all_lanes(parted_code *code, tree value, int depth) {
  gimple *stmt = TREE_CODE(value) == SSA_NAME ? SSA_NAME_DEF_STMT(value) : NULL;
  if (!stmt || !code->members.contains(stmt) ||
      gimple_call_internal_p(stmt, IFN_GOMP_SIMT_XCHG_IDX))
    return true;
  if (!is_gimple_assign(stmt) || gimple_vuse(stmt) || depth == 0)
    return false;
  ssa_op_iter operands;
  tree operand;
  FOR_EACH_SSA_TREE_OPERAND (operand, stmt, operands, SSA_OP_USE)
    if (!is_same_in_all_lanes(code, operand, depth - 1))
      return false;
  return true;
}

static bool is_used_afterwards(parted_code *code, tree value) {
  imm_use_iterator uses;
  use_operand_p use;
  FOR_EACH_IMM_USE_FAST (use, uses, value)
    if (!is_gimple_debug(USE_STMT(use)) && !code->members.contains(USE_STMT(use)))
      return true;
  return false;
}

static bool leaves_lanes_apart(parted_code *code, gimple *stmt) {
  enum { DEEPEST_EXPRESSION = 6 };
  gphi *phi = dyn_cast<gphi *>(stmt);
  tree value = phi ? gimple_phi_result(phi) : gimple_get_lhs(stmt);
  return value && TREE_CODE(value) == SSA_NAME && !virtual_operand_p(value) &&
         is_used_afterwards(code, value) && !is_same_in_all_lanes(code, value, DEEPEST_EXPRESSION);
}

static int by_uid(const void *a, const void *b) {
  return DECL_UID(*(const tree *)a) - DECL_UID(*(const tree *)b);
}

// A scalar that lanes store to might yet become a register.
static const char *place_variables(parted_code *code, frame_uses *in_function) {
  frame_uses here;
  for (gimple *stmt : code->statements)
    note_frame_uses(stmt, &here);
  unsigned HOST_WIDE_INT bytes = code->calls_library ? LIBRARY_FRAMES : 0;
  for (auto entry : here) {
    tree decl = entry.first;
    const frame_use &use = entry.second;
    bool is_own = use.ends_life || lookup_attribute(lane_attribute, DECL_ATTRIBUTES(decl));
    bool is_only_here = use.mentions == in_function->get(decl)->mentions;
    if (is_own && is_only_here && VAR_P(decl)) {
      code->variables.safe_push(decl);
      bytes += ROUND_UP(tree_to_uhwi(DECL_SIZE_UNIT(decl)), 8) + MAX(DECL_ALIGN_UNIT(decl), 8) - 8;
    } else if (is_own || is_only_here || use.is_stored_whole) {
      return "it changes a variable that the lanes would share";
    }
  }
  code->variables.qsort(by_uid);
  return bytes > LANE_STACK ? "its private variables are too large for a lane's stack" : NULL;
}

static const char *find_obstacle(parted_code *code, frame_uses *in_function) {
  for (gimple *stmt : code->statements) {
    if (gimple_code(stmt) == GIMPLE_RETURN)
      return "the optimiser has split it";
    if (const char *obstacle = obstacle_in(code, stmt))
      return obstacle;
    if (leaves_lanes_apart(code, stmt))
      return "a variable that it sets is used afterwards";
  }
  return place_variables(code, in_function);
}

// ---- The decision ----

// The offload compiler moves the variables that the entry call is given.
static void move_to_lanes(gimple *entry, const vec<tree> &variables) {
  auto_vec<tree> arguments;
  arguments.safe_push(gimple_call_arg(entry, 0));
  for (tree decl : variables) {
    give_to_each_lane(decl);
    TREE_ADDRESSABLE(decl) = true;
    arguments.safe_push(build_fold_addr_expr(decl));
  }
  gcall *call = gimple_build_call_internal_vec(IFN_GOMP_SIMT_ENTER, arguments);
  gimple_call_set_lhs(call, gimple_call_lhs(entry));
  gimple_move_vops(call, entry);
  gimple_stmt_iterator position = gsi_for_stmt(entry);
  gsi_replace(&position, call, false);
}

// The offload compiler would drop them itself, and crashes on one that ends a block.
static void drop_clobbers(const vec<tree> &variables) {
  basic_block block;
  FOR_EACH_BB_FN (block, cfun)
    for (gimple_stmt_iterator i = gsi_start_bb(block); !gsi_end_p(i); gsi_next(&i)) {
      gimple *stmt = gsi_stmt(i);
      if (gimple_clobber_p(stmt) && variables.contains(get_base_address(gimple_assign_lhs(stmt)))) {
        unlink_stmt_vdef(stmt);
        gsi_insert_before(&i, gimple_build_nop(), GSI_NEW_STMT);
        gimple_stmt_iterator clobber = gsi_for_stmt(stmt);
        gsi_remove(&clobber, true);
        release_defs(stmt);
      }
    }
}

static proposal &proposal_named_by(const gimple *call) {
  return proposals[tree_to_uhwi(gimple_call_arg(call, 0))];
}

static void judge(gimple *parting, frame_uses *in_function) {
  gimple *entry = SSA_NAME_DEF_STMT(gimple_call_arg(parting, 0));
  proposal &proposed = proposal_named_by(entry);
  parted_code code;
  code.calls_library = false;
  find_parted_code(parting, &code);
  if (const char *obstacle = find_obstacle(&code, in_function)) {
    remark_missed(proposed.construct, ONE_LANE "%s", obstacle);
    proposed.is_refused = true;
    return;
  }
  move_to_lanes(entry, code.variables);
  drop_clobbers(code.variables);
  // In a caller, what the lanes store through a pointer might become a register.
  DECL_UNINLINABLE(cfun->decl) |= !DECL_DISREGARD_INLINE_LIMITS(cfun->decl);
}

static void judge_function(const vec<gimple *> &statements) {
  frame_uses uses;
  for (gimple *stmt : statements)
    note_frame_uses(stmt, &uses);
  auto_vec<gimple *> partings;
  for (gimple *stmt : statements)
    if (gimple_call_internal_p(stmt, IFN_GOMP_SIMT_ENTER_ALLOC))
      partings.safe_push(stmt);
  for (gimple *parting : partings)
    judge(parting, &uses);
}

// Inlining may have copied a loop, or parted it from its test. Then one refusal holds for all.
static void answer_tests(const vec<gimple *> &statements) {
  for (gimple *test : statements) {
    if (!gimple_call_internal_p(test, IFN_GOMP_USE_SIMT) || !gimple_call_num_args(test) ||
        !gimple_call_lhs(test))
      continue;
    const proposal &proposed = proposal_named_by(test);
    gimple_stmt_iterator position = gsi_for_stmt(test);
    if (proposed.is_refused)
      gsi_replace(&position, gimple_build_assign(gimple_call_lhs(test), integer_zero_node), false);
    else
      remark_optimised(proposed.construct,
                       "on a GPU, the iterations are spread over a warp's lanes");
  }
}

void settle_lanes(void) {
  if (proposals.is_empty())
    return;
  for (auto step : {judge_function, answer_tests}) {
    cgraph_node *node;
    FOR_EACH_FUNCTION_WITH_GIMPLE_BODY (node) {
      if (node->get_fun()->curr_properties & PROP_gimple_lomp_dev)
        continue;
      push_cfun(node->get_fun());
      auto_vec<gimple *> statements;
      list_statements(cfun, &statements);
      step(statements);
      pop_cfun();
    }
  }
}
