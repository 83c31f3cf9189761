// SPDX-License-Identifier: GPL-3.0-or-later
// The atomic operations that a GPU has one instruction for, and GCC no builtin. All are relaxed.
#include "gcc/bridge.h"

#include "lower/data/reduction.h"

static bool has_primitives(tree type) {
  return plan_of(current_region())->has_primitives && int_size_in_bytes(type) <= 8;
}

tree try_native_load(tree address, tree word) {
  if (!has_primitives(TREE_TYPE(word)))
    return NULL_TREE;
  tree otherwise = begin_if_native();
  emit_assign(word, runtime_call(RT_omp_lite_gpu_load, address, size_of(TREE_TYPE(word))));
  return begin_else(otherwise);
}

tree try_native_store(tree address, tree word) {
  if (!has_primitives(TREE_TYPE(word)))
    return NULL_TREE;
  tree otherwise = begin_if_native();
  emit(runtime_call(RT_omp_lite_gpu_store, address, word, size_of(TREE_TYPE(word))));
  return begin_else(otherwise);
}

// `x = x code operand`, in x's own type.
struct simple_update {
  tree_code code;
  tree operand;
};

static tree stripped(tree expr) {
  while ((CONVERT_EXPR_P(expr) || TREE_CODE(expr) == NON_LVALUE_EXPR) &&
         types_compatible_p(TREE_TYPE(expr), TREE_TYPE(TREE_OPERAND(expr, 0))))
    expr = TREE_OPERAND(expr, 0);
  return expr;
}

static bool is_independent(tree operand, tree x) {
  return operand != x && (DECL_P(operand) || CONSTANT_CLASS_P(operand));
}

// `a < b ? b : a` and the like, which is how `atomic compare` comes.
static simple_update as_extreme(tree choice, tree x) {
  tree test = TREE_OPERAND(choice, 0), operand = stripped(TREE_OPERAND(choice, 1));
  tree_code code = TREE_CODE(test);
  if ((code != LT_EXPR && code != GT_EXPR) || stripped(TREE_OPERAND(choice, 2)) != x)
    return {ERROR_MARK, NULL_TREE};
  bool x_is_first = stripped(TREE_OPERAND(test, 0)) == x;
  if (stripped(TREE_OPERAND(test, !x_is_first)) != x ||
      !operand_equal_p(stripped(TREE_OPERAND(test, x_is_first)), operand, 0))
    return {ERROR_MARK, NULL_TREE};
  return {(code == LT_EXPR) == x_is_first ? MAX_EXPR : MIN_EXPR, operand};
}

static simple_update as_simple_update(tree update, tree x) {
  tree_code code = TREE_CODE(update = stripped(update));
  if (code == COND_EXPR)
    return as_extreme(update, x);
  if (!BINARY_CLASS_P(update))
    return {ERROR_MARK, NULL_TREE};
  tree first = stripped(TREE_OPERAND(update, 0)), second = stripped(TREE_OPERAND(update, 1));
  if (second == x && commutative_tree_code(code))
    std::swap(first, second);
  return {first == x ? code : ERROR_MARK, second};
}

static int primitive_for(tree_code code, tree type) {
  static const runtime_function extremes[] = {RT_omp_lite_gpu_min_s32, RT_omp_lite_gpu_max_s32,
                                              RT_omp_lite_gpu_min_u32, RT_omp_lite_gpu_max_u32,
                                              RT_omp_lite_gpu_min_s64, RT_omp_lite_gpu_max_s64,
                                              RT_omp_lite_gpu_min_u64, RT_omp_lite_gpu_max_u64};
  bool is_sum = code == PLUS_EXPR || code == MINUS_EXPR;
  if (is_sum && TYPE_MODE(type) == TYPE_MODE(float_type_node))
    return RT_omp_lite_gpu_add_f32;
  if (is_sum && TYPE_MODE(type) == TYPE_MODE(double_type_node))
    return RT_omp_lite_gpu_add_f64;
  if ((code != MIN_EXPR && code != MAX_EXPR) || !INTEGRAL_TYPE_P(type) ||
      (TYPE_PRECISION(type) != 32 && TYPE_PRECISION(type) != 64))
    return RT_COUNT;
  return extremes[4 * (TYPE_PRECISION(type) == 64) + 2 * TYPE_UNSIGNED(type) + (code == MAX_EXPR)];
}

tree try_native_update(tree address, tree update, tree old_value, tree new_value) {
  tree type = TREE_TYPE(old_value);
  simple_update simple = as_simple_update(update, old_value);
  int primitive = primitive_for(simple.code, type);
  if (!has_primitives(type) || primitive == RT_COUNT || !is_independent(simple.operand, old_value))
    return NULL_TREE;
  tree otherwise = begin_if_native();
  tree operand =
      simple.code == MINUS_EXPR ? fold_build1(NEGATE_EXPR, type, simple.operand) : simple.operand;
  emit_assign(old_value, from_word(type, runtime_call(primitive, address, as_word(operand))));
  emit_assign(new_value, binary(simple.code, old_value, simple.operand));
  return begin_else(otherwise);
}
