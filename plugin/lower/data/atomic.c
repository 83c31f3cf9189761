// SPDX-License-Identifier: GPL-3.0-or-later
// atomic. The front end gives the address of x and an expression for its new value, in which x
// itself appears. That becomes one atomic instruction if there is one, else a compare-and-swap
// loop, else code under the runtime's lock. The choice depends on the type alone in the last case,
// as it does in stock GCC, so that objects from both can update one variable.
#include "gcc/bridge.h"

#include "lower/data/reduction.h"

struct atomic {
  tree written_address; // As it appears in the expression.
  tree address, type;
  tree word_type; // The unsigned type of the same size, if the machine can swap that.
  tree old_value, new_value;
  atomic_form form;
  memmodel order;
};

static tree strip_conversions(tree t) {
  while (CONVERT_EXPR_P(t) || TREE_CODE(t) == NON_LVALUE_EXPR)
    t = TREE_OPERAND(t, 0);
  return t;
}

static bool is_x(const atomic *a, tree expr) {
  tree address = strip_conversions(a->written_address);
  if (!INDIRECT_REF_P(expr))
    return expr == a->old_value ||
           (TREE_CODE(address) == ADDR_EXPR && expr == TREE_OPERAND(address, 0));
  tree other = strip_conversions(TREE_OPERAND(expr, 0));
  return other == address || (TREE_CODE(other) == ADDR_EXPR && operand_equal_p(other, address, 0));
}

// The front ends compare floating-point values bytewise, through temporaries and builtins.
static bool may_hide_x(tree expr) {
  switch (TREE_CODE(expr)) {
  case SAVE_EXPR: return false;
  case ADDR_EXPR: return TREE_CODE(TREE_OPERAND(expr, 0)) == TARGET_EXPR;
  case CALL_EXPR: {
    tree callee = get_callee_fndecl(expr);
    return callee && (fndecl_built_in_p(callee, BUILT_IN_MEMCMP) ||
                      fndecl_built_in_p(callee, BUILT_IN_CLEAR_PADDING));
  }
  case BIT_FIELD_REF:
  case VIEW_CONVERT_EXPR: return true;
  default: return EXPR_P(expr) && !REFERENCE_CLASS_P(expr) && TREE_CODE(expr) != BIND_EXPR;
  }
}

static bool mentions_x(const atomic *a, tree expr) {
  if (!expr || is_x(a, expr))
    return expr;
  if (may_hide_x(expr))
    for (int i = 0; i < TREE_OPERAND_LENGTH(expr); i++)
      if (mentions_x(a, TREE_OPERAND(expr, i)))
        return true;
  return false;
}

// A bit-field whose neighbours make up an odd number of bytes is in an array, not an integer.
static tree insert_into_bytes(const atomic *a, tree insertion) {
  tree bytes = temporary(a->type, "bytes"), bits = TREE_OPERAND(insertion, 1);
  tree field = build3(BIT_FIELD_REF, TREE_TYPE(bits), bytes,
                      bitsize_int(TYPE_PRECISION(TREE_TYPE(bits))), TREE_OPERAND(insertion, 2));
  tree steps = build2(COMPOUND_EXPR, void_type_node,
                      build2(MODIFY_EXPR, void_type_node, bytes, a->old_value),
                      build2(MODIFY_EXPR, void_type_node, field, bits));
  return build2(COMPOUND_EXPR, a->type, steps, bytes);
}

// Evaluates, once and now, the parts of the expression that do not depend on x.
static void hoist_operands(const atomic *a, tree *slot) {
  tree expr = *slot;
  if (!expr || CONSTANT_CLASS_P(expr))
    return;
  if (is_x(a, expr)) {
    *slot = fold_convert(TYPE_MAIN_VARIANT(TREE_TYPE(expr)), a->old_value);
  } else if (mentions_x(a, expr)) {
    bool is_temporary = TREE_CODE(expr) == TARGET_EXPR;
    int first = TREE_CODE(expr) == CALL_EXPR ? 3 : is_temporary ? 1 : 0;
    for (int i = first; i < (is_temporary ? 2 : TREE_OPERAND_LENGTH(expr)); i++)
      hoist_operands(a, &TREE_OPERAND(expr, i));
    if (TREE_CODE(expr) == BIT_INSERT_EXPR && !INTEGRAL_TYPE_P(a->type))
      *slot = insert_into_bytes(a, expr);
  } else if (TREE_CODE(expr) == TARGET_EXPR || VOID_TYPE_P(TREE_TYPE(expr))) {
    emit(expr);
    *slot = TREE_CODE(expr) == TARGET_EXPR ? TARGET_EXPR_SLOT(expr) : void_node;
  } else {
    *slot = temporary(TYPE_MAIN_VARIANT(TREE_TYPE(expr)), NULL);
    emit_assign(*slot, expr);
  }
}

static tree word_type_for(tree type) {
  HOST_WIDE_INT size = int_size_in_bytes(type);
  scalar_int_mode mode;
  if (!pow2p_hwi(size) || size > 16 || TYPE_ALIGN_UNIT(type) < size ||
      !int_mode_for_size(size * BITS_PER_UNIT, 0).exists(&mode) ||
      !can_compare_and_swap_p(mode, true) || !can_atomic_load_p(mode))
    return NULL_TREE;
  return build_nonstandard_integer_type(size * BITS_PER_UNIT, true);
}

// `family` is the builtin of no particular size; those for 1, 2, 4, 8 and 16 bytes follow it.
static tree sized_builtin(const atomic *a, built_in_function family) {
  return builtin_decl_explicit(
      (built_in_function)(family + 1 + exact_log2(int_size_in_bytes(a->type))));
}

static tree reinterpret(tree type, tree value) {
  bool are_integers = (INTEGRAL_TYPE_P(type) || POINTER_TYPE_P(type)) &&
                      (INTEGRAL_TYPE_P(TREE_TYPE(value)) || POINTER_TYPE_P(TREE_TYPE(value)));
  return are_integers ? fold_convert(type, value) : fold_build1(VIEW_CONVERT_EXPR, type, value);
}

static tree model(int order) {
  return build_int_cst(integer_type_node, order);
}

static tree load(const atomic *a, int order) {
  tree word = temporary(a->word_type, "word"), loaded = try_native_load(a->address, word);
  emit_assign(
      word, build_call_expr(sized_builtin(a, BUILT_IN_ATOMIC_LOAD_N), 2, a->address, model(order)));
  end_if(loaded);
  return word;
}

static tree call_with_word(const atomic *a, built_in_function family, tree value) {
  return build_call_expr(sized_builtin(a, family), 3, a->address, reinterpret(a->word_type, value),
                         model(a->order));
}

static void emit_write(const atomic *a, tree value) {
  emit_assign(a->new_value, value);
  if (a->form == ATOMIC_CAPTURE_OLD || a->order == MEMMODEL_ACQUIRE || a->order == MEMMODEL_ACQ_REL)
    emit_assign(a->old_value,
                reinterpret(a->type, call_with_word(a, BUILT_IN_ATOMIC_EXCHANGE_N, a->new_value)));
  else {
    tree stored = try_native_store(a->address, reinterpret(a->word_type, a->new_value));
    emit(call_with_word(a, BUILT_IN_ATOMIC_STORE_N, a->new_value));
    end_if(stored);
  }
}

// Conversions that keep all of x's bits make no difference to the operations below.
static tree strip_widening(const atomic *a, tree expr) {
  while (CONVERT_EXPR_P(expr) || TREE_CODE(expr) == NON_LVALUE_EXPR) {
    tree inner = TREE_TYPE(TREE_OPERAND(expr, 0));
    if (!(INTEGRAL_TYPE_P(inner) || POINTER_TYPE_P(inner)) ||
        TYPE_PRECISION(inner) < TYPE_PRECISION(a->type))
      break;
    expr = TREE_OPERAND(expr, 0);
  }
  return expr;
}

static bool emit_fetch_operation(const atomic *a, tree update) {
  if (!(INTEGRAL_TYPE_P(a->type) || POINTER_TYPE_P(a->type)) ||
      TYPE_PRECISION(a->type) != TYPE_PRECISION(a->word_type))
    return false;
  tree operation = strip_widening(a, update);
  tree_code code = TREE_CODE(operation) == POINTER_PLUS_EXPR ? PLUS_EXPR : TREE_CODE(operation);
  built_in_function family = code == PLUS_EXPR      ? BUILT_IN_ATOMIC_FETCH_ADD_N
                             : code == MINUS_EXPR   ? BUILT_IN_ATOMIC_FETCH_SUB_N
                             : code == BIT_AND_EXPR ? BUILT_IN_ATOMIC_FETCH_AND_N
                             : code == BIT_IOR_EXPR ? BUILT_IN_ATOMIC_FETCH_OR_N
                             : code == BIT_XOR_EXPR ? BUILT_IN_ATOMIC_FETCH_XOR_N
                                                    : BUILT_IN_NONE;
  if (family == BUILT_IN_NONE)
    return false;
  int x = strip_widening(a, TREE_OPERAND(operation, 0)) == a->old_value ? 0 : 1;
  tree operand = TREE_OPERAND(operation, 1 - x);
  if (strip_widening(a, TREE_OPERAND(operation, x)) != a->old_value ||
      (x == 1 && code == MINUS_EXPR) || mentions_x(a, operand))
    return false;
  tree before = evaluate(call_with_word(a, family, operand));
  emit_assign(a->old_value, before);
  emit_assign(a->new_value, binary(code, before, operand));
  return true;
}

// Leaves what it found in `expected`. For a narrow word the offload compiler calls a library, and
// crashes on the type that gfortran gives the newer builtin.
static tree compare_and_swap(const atomic *a, tree expected, tree desired) {
  if (!plan_of(current_region())->is_offloaded || int_size_in_bytes(a->type) >= 4)
    return build_call_expr(sized_builtin(a, BUILT_IN_ATOMIC_COMPARE_EXCHANGE_N), 6, a->address,
                           address_of(expected), desired, boolean_true_node, model(a->order),
                           model(MEMMODEL_RELAXED));
  tree before = evaluate(expected);
  emit_assign(expected, build_call_expr(sized_builtin(a, BUILT_IN_SYNC_VAL_COMPARE_AND_SWAP_N), 3,
                                        a->address, before, desired));
  return compare(EQ_EXPR, expected, before);
}

static void emit_swap_loop(const atomic *a, tree update) {
  tree_code code = TREE_CODE(strip_conversions(update));
  tree done = try_native_update(a->address, update, a->old_value, a->new_value) ?: new_label();
  bool may_not_change = code == COND_EXPR || code == MIN_EXPR || code == MAX_EXPR;
  tree expected = addressable_temporary(a->word_type, "expected");
  emit_assign(expected, load(a, MEMMODEL_RELAXED));
  tree again = new_label();
  emit_label(again);
  emit_assign(a->old_value, reinterpret(a->type, expected));
  emit_assign(a->new_value, update);
  tree desired = evaluate(reinterpret(a->word_type, a->new_value));
  if (may_not_change && a->order == MEMMODEL_RELAXED) // Leaves the cache line shared.
    emit_goto_if(compare(EQ_EXPR, desired, expected), done);
  tree swapped = compare_and_swap(a, expected, desired);
  emit_goto_if(compare(EQ_EXPR, swapped, integer_zero_node), again);
  emit_label(done);
  emit_end_of_life(expected);
}

static void emit_under_lock(const atomic *a, tree update) {
  tree x = object_at(a->address, TREE_TYPE(TREE_TYPE(a->address)));
  emit(runtime_call(RT_GOMP_atomic_start));
  emit_assign(a->old_value, x);
  // It costs nothing, and shows passes/turns.c that a thread may be waiting for another here.
  if (a->form != ATOMIC_UPDATE)
    emit(build_call_expr(builtin_decl_explicit(BUILT_IN_ATOMIC_SIGNAL_FENCE), 1,
                         build_int_cst(integer_type_node, MEMMODEL_ACQUIRE)));
  if (update) {
    emit_assign(a->new_value, update);
    emit_assign(x, a->new_value);
  }
  emit(runtime_call(RT_GOMP_atomic_end));
}

// A GPU's atomic instructions, as GCC writes them, order nothing.
static void fence_in_kernel(const atomic *a, memmodel unless) {
  if (!plan_of(current_region())->has_primitives || a->order == MEMMODEL_RELAXED ||
      a->order == unless)
    return;
  tree on_host = begin_if_on_device();
  emit(build_call_expr(builtin_decl_explicit(BUILT_IN_ATOMIC_THREAD_FENCE), 1,
                       model(MEMMODEL_SEQ_CST)));
  end_if(on_host);
}

tree lower_atomic(const atomic_operation *operation) {
  atomic a = {};
  a.form = operation->form;
  a.order = operation->order;
  a.written_address = operation->address;
  a.type = TYPE_MAIN_VARIANT(TREE_TYPE(TREE_TYPE(a.written_address)));
  a.word_type = word_type_for(a.type);
  a.old_value = temporary(a.type, "old");
  a.new_value = temporary(a.type, "new");
  tree update = operation->new_value;
  hoist_operands(&a, &update);
  a.address = temporary(TREE_TYPE(a.written_address), "address");
  emit_assign(a.address, a.written_address);

  fence_in_kernel(&a, MEMMODEL_ACQUIRE);
  if (!a.word_type)
    emit_under_lock(&a, update);
  else if (!update)
    emit_assign(
        a.old_value,
        reinterpret(a.type, load(&a, a.order == MEMMODEL_ACQ_REL ? MEMMODEL_ACQUIRE : a.order)));
  else if (!mentions_x(&a, update))
    emit_write(&a, update);
  else if (!emit_fetch_operation(&a, update))
    emit_swap_loop(&a, update);
  fence_in_kernel(&a, MEMMODEL_RELEASE);
  return a.form == ATOMIC_UPDATE        ? NULL_TREE
         : a.form == ATOMIC_CAPTURE_NEW ? a.new_value
                                        : a.old_value;
}
