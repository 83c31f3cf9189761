// SPDX-License-Identifier: GPL-3.0-or-later
// Reads the stores before a launch, and the loads in its closure. Values reach the closure in one
// of three ways:
//
//   launch(closure, &record)                           most closures
//   GOMP_task(closure, &captures, copy function)       `captures` has the address of the record
//   GOMP_target_ext(device, closure, n, &addresses, &sizes, &kinds)    a number in an address's
//   place
#include "gcc/bridge.h"

#include "emit/emit.h"
#include "passes/passes.h"
#include "passes/records.h"

static const char target_attribute[] = "lite target", payload_attribute[] = "lite payload",
                  joined_attribute[] = "lite joined";

enum {
  TARGET_FUNCTION = 1,
  TARGET_ADDRESSES = 3,
  TARGET_KINDS = 5
}; // GOMP_target_ext's arguments.
enum { DEEPEST_EXPRESSION = 8 };

void note_target_closure(tree function) {
  add_attribute(function, target_attribute, NULL_TREE);
}

void note_joined_closure(tree function) {
  add_attribute(function, joined_attribute, NULL_TREE);
}

bool is_joined_closure(tree decl) {
  return DECL_P(decl) && lookup_attribute(joined_attribute, DECL_ATTRIBUTES(decl));
}

void note_payload_closure(tree function) {
  add_attribute(function, payload_attribute, NULL_TREE);
}

void note_payload_record(tree record) {
  add_attribute(record, payload_attribute, NULL_TREE);
}

static bool is_target(tree closure) {
  return lookup_attribute(target_attribute, DECL_ATTRIBUTES(closure));
}

static bool has_payload(tree decl) {
  return DECL_P(decl) && lookup_attribute(payload_attribute, DECL_ATTRIBUTES(decl));
}

// The caller has not been optimised yet, so its constants are still behind copies and arithmetic.
static tree fold_value(tree value) {
  static unsigned depth;
  if (TREE_CODE(value) != SSA_NAME || depth == DEEPEST_EXPRESSION)
    return value;
  gimple *definition = SSA_NAME_DEF_STMT(value);
  if (!is_gimple_assign(definition))
    return value;
  depth++;
  tree folded = gimple_fold_stmt_to_constant(definition, fold_value);
  depth--;
  return folded ? folded : value;
}

static bool means_the_same_anywhere(tree value) {
  if (TREE_CODE(value) != ADDR_EXPR)
    return CONSTANT_CLASS_P(value);
  tree base = get_base_address(TREE_OPERAND(value, 0));
  return is_gimple_ip_invariant(value) && TREE_CODE(base) != LABEL_DECL &&
         !(VAR_P(base) && DECL_THREAD_LOCAL_P(base));
}

static int by_offset(const void *a, const void *b) {
  HOST_WIDE_INT first = ((const constant *)a)->offset, second = ((const constant *)b)->offset;
  return (first > second) - (first < second);
}

tree constant_at(const vec<constant> &constants, HOST_WIDE_INT offset) {
  constant key = {offset, NULL_TREE, false};
  constant *found =
      (constant *)bsearch(&key, constants.address(), constants.length(), sizeof key, by_offset);
  return found ? found->value : NULL_TREE;
}

tree pointee_of(tree address) {
  return TREE_CODE(address) == ADDR_EXPR ? TREE_OPERAND(address, 0) : NULL_TREE;
}

// The offset of `part`, if it is a field or a known element of `whole`. Otherwise -1.
static HOST_WIDE_INT offset_in(tree whole, tree part) {
  if (!handled_component_p(part) || TREE_OPERAND(part, 0) != whole)
    return -1;
  if (TREE_CODE(part) == COMPONENT_REF)
    return int_byte_position(TREE_OPERAND(part, 1));
  tree index = TREE_CODE(part) == ARRAY_REF ? fold_value(TREE_OPERAND(part, 1)) : NULL_TREE;
  return tree_fits_shwi_p(index) ? tree_to_shwi(index) * int_size_in_bytes(TREE_TYPE(part)) : -1;
}

// The stores that fill a record come just before its call. Going back from there, this trusts the
// last store to each field, as far as any statement that may change the record in another way.
void read_stores(gimple *call, tree record, vec<constant> *stores) {
  auto_bitmap filled;
  for (tree memory = gimple_vuse(call); record && memory;) {
    gimple *store = SSA_NAME_DEF_STMT(memory);
    if (!is_gimple_assign(store) || gimple_bb(store) != gimple_bb(call))
      break;
    tree to = gimple_assign_lhs(store);
    HOST_WIDE_INT offset = offset_in(record, to);
    if (offset < 0 && stmt_may_clobber_ref_p(store, record, false))
      break;
    if (offset >= 0 && bitmap_set_bit(filled, offset) && is_gimple_reg_type(TREE_TYPE(to)))
      stores->safe_push({offset, fold_value(gimple_assign_rhs1(store)), false});
    memory = gimple_vuse(store);
  }
  stores->qsort(by_offset);
}

static tree record_behind(gimple *call, tree captures) {
  auto_vec<constant> stores;
  read_stores(call, captures, &stores);
  for (const constant &store : stores)
    if (pointee_of(store.value) && has_payload(pointee_of(store.value)))
      return pointee_of(store.value);
  return NULL_TREE;
}

// The runtime may translate a word of any other kind.
static void read_numbers(gimple *call, vec<constant> *constants) {
  auto_vec<constant> words, kinds;
  read_stores(call, pointee_of(gimple_call_arg(call, TARGET_ADDRESSES)), &words);
  read_stores(call, pointee_of(gimple_call_arg(call, TARGET_KINDS)), &kinds);
  for (const constant &word : words) {
    HOST_WIDE_INT index = word.offset / int_size_in_bytes(ptr_type_node);
    tree kind = constant_at(kinds, index * int_size_in_bytes(short_unsigned_type_node));
    if (TREE_CODE(word.value) == INTEGER_CST && tree_fits_uhwi_p(kind) &&
        (tree_to_uhwi(kind) & UCHAR_MAX) == GOMP_MAP_FIRSTPRIVATE_INT)
      constants->safe_push({word.offset, fold_convert(pointer_sized_int_node, word.value), false});
  }
}

int closure_argument(const gimple *call, tree closure) {
  unsigned argument = is_target(closure) ? TARGET_FUNCTION : 0;
  bool is_there = call && is_gimple_call(call) && gimple_call_num_args(call) > argument + 1 &&
                  pointee_of(gimple_call_arg(call, argument)) == closure;
  return is_there ? (int)argument : -1;
}

void read_constants(gimple *call, tree closure, vec<constant> *constants) {
  int argument = closure_argument(call, closure);
  if (is_target(closure)) {
    if (argument >= 0) // It is also called directly, by an identical one that GCC has folded.
      read_numbers(call, constants);
    return;
  }
  tree record = pointee_of(gimple_call_arg(call, argument + 1));
  auto_vec<constant> stores;
  read_stores(call, has_payload(closure) ? record_behind(call, record) : record, &stores);
  for (const constant &store : stores)
    if (means_the_same_anywhere(store.value))
      constants->safe_push(store);
}

HOST_WIDE_INT offset_loaded(gimple *stmt, tree closure, tree record) {
  tree from = gimple_assign_single_p(stmt) ? gimple_assign_rhs1(stmt) : NULL_TREE;
  if (from && is_target(closure))
    return TREE_CODE(from) == MEM_REF && TREE_OPERAND(from, 0) == record
               ? tree_to_shwi(TREE_OPERAND(from, 1))
               : -1;
  tree base = from && TREE_CODE(from) == COMPONENT_REF ? TREE_OPERAND(from, 0) : NULL_TREE;
  // A payload's object may lie at the start, if the record is empty. No constant is there then.
  return base && TREE_CODE(base) == MEM_REF && TREE_OPERAND(base, 0) == record &&
                 integer_zerop(TREE_OPERAND(base, 1))
             ? int_byte_position(TREE_OPERAND(from, 1))
             : -1;
}

// Until it is optimised, a target's body reads its words through a copy of the parameter.
tree record_of(cgraph_node *closure) {
  tree parameter = ssa_default_def(closure->get_fun(), DECL_ARGUMENTS(closure->decl));
  if (!parameter || !is_target(closure->decl))
    return parameter;
  imm_use_iterator uses;
  use_operand_p use;
  FOR_EACH_IMM_USE_FAST (use, uses, parameter)
    if (gimple_assign_ssa_name_copy_p(USE_STMT(use)))
      return gimple_assign_lhs(USE_STMT(use));
  return parameter;
}

bool find_loads(cgraph_node *closure, HOST_WIDE_INT offset, vec<gimple *> *loads) {
  if (!closure->has_gimple_body_p() || !gimple_in_ssa_p(closure->get_fun()))
    return false;
  imm_use_iterator uses;
  use_operand_p use;
  if (tree record = record_of(closure))
    FOR_EACH_IMM_USE_FAST (use, uses, record) {
      HOST_WIDE_INT loaded = offset_loaded(USE_STMT(use), closure->decl, record);
      if (loaded == offset)
        loads->safe_push(USE_STMT(use));
      else if (loaded < 0 && !is_gimple_debug(USE_STMT(use)))
        return false;
    }
  return true;
}
