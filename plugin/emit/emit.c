// SPDX-License-Identifier: GPL-3.0-or-later
// The language of emit.h.
#include "gcc/bridge.h"

#include "emit/closure.h"
#include "emit/emit.h"

static gimple_seq *current;

tree count_constant(unsigned HOST_WIDE_INT number) {
  return build_int_cstu(COUNT_TYPE, number);
}

tree binary(tree_code code, tree a, tree b) {
  tree type = TYPE_MAIN_VARIANT(TREE_TYPE(a));
  return fold_build2(code, type, fold_convert(type, a), fold_convert(type, b));
}

tree add_constant(tree a, HOST_WIDE_INT number) {
  return binary(PLUS_EXPR, a, build_int_cst(TREE_TYPE(a), number));
}

tree compare(tree_code code, tree a, tree b) {
  return fold_build2(code, boolean_type_node, a, fold_convert(TREE_TYPE(a), b));
}

tree is_nonzero(tree a) {
  return compare(NE_EXPR, a, build_zero_cst(TREE_TYPE(a)));
}

tree expecting(tree condition, bool value) {
  return build_call_expr_internal_loc(input_location, IFN_BUILTIN_EXPECT, long_integer_type_node, 3,
                                      fold_convert(long_integer_type_node, condition),
                                      build_int_cst(long_integer_type_node, value),
                                      build_int_cst(integer_type_node, PRED_NORETURN));
}

tree choose(tree condition, tree if_true, tree if_false) {
  tree type = TYPE_MAIN_VARIANT(TREE_TYPE(if_true));
  return fold_build3(COND_EXPR, type, condition, if_true, fold_convert(type, if_false));
}

// The gimplifier marks what is really addressed, which for a privatised variable is its copy.
tree address_of(tree object) {
  // Of a register it would silently take a copy's address.
  gcc_assert(!is_gimple_reg(object) || DECL_HAS_VALUE_EXPR_P(object));
  return build_fold_addr_expr(object);
}

tree object_at(tree address, tree type) {
  tree object = build1(INDIRECT_REF, type, fold_convert(build_pointer_type(type), address));
  TREE_THIS_VOLATILE(object) = TREE_SIDE_EFFECTS(object) = TYPE_VOLATILE(type);
  return object;
}

tree offset_by(tree address, tree bytes) {
  // Through a pointer to an array, the gimplifier would take the object for element 0 of one.
  if (TREE_CODE(TREE_TYPE(TREE_TYPE(address))) == ARRAY_TYPE)
    address = fold_convert(ptr_type_node, address);
  return fold_build_pointer_plus(address, bytes);
}

tree element_at(tree start, tree index, tree type) {
  return object_at(offset_by(start, binary(MULT_EXPR, size_of(type), index)), type);
}

tree element(tree array, tree index) {
  return build4(ARRAY_REF, TREE_TYPE(TREE_TYPE(array)), array, index, NULL_TREE, NULL_TREE);
}

tree element(tree array, unsigned index) {
  return element(array, size_int(index));
}

tree member(tree record, tree field) {
  return build3(COMPONENT_REF, TREE_TYPE(field), record, field, NULL_TREE);
}

static tree bits_type(tree type) {
  return build_nonstandard_integer_type(tree_to_uhwi(TYPE_SIZE(type)), true);
}

tree as_word(tree scalar) {
  if (SCALAR_FLOAT_TYPE_P(TREE_TYPE(scalar)))
    scalar = fold_build1(VIEW_CONVERT_EXPR, bits_type(TREE_TYPE(scalar)), scalar);
  return fold_convert(pointer_sized_int_node, scalar);
}

tree from_word(tree type, tree word) {
  word = fold_convert(pointer_sized_int_node, word);
  return SCALAR_FLOAT_TYPE_P(type)
             ? fold_build1(VIEW_CONVERT_EXPR, type, fold_convert(bits_type(type), word))
             : fold_convert(type, word);
}

tree size_of(tree type) {
  return fold_convert(size_type_node, TYPE_SIZE_UNIT(type));
}

tree begin_record(const char *name) {
  tree record = lang_hooks.types.make_type(RECORD_TYPE);
  tree decl = build_decl(input_location, TYPE_DECL, get_identifier(name), record);
  DECL_ARTIFICIAL(decl) = DECL_NAMELESS(decl) = TYPE_ARTIFICIAL(record) = true;
  TYPE_NAME(record) = decl;
  return record;
}

tree add_field(tree record, tree name, tree type) {
  tree field = build_decl(input_location, FIELD_DECL, name, type);
  DECL_CONTEXT(field) = record;
  DECL_CHAIN(field) = TYPE_FIELDS(record);
  return TYPE_FIELDS(record) = field;
}

tree end_record(tree record) {
  TYPE_FIELDS(record) = nreverse(TYPE_FIELDS(record));
  unsigned packing = maximum_field_alignment; // The user's #pragma pack is not for us.
  maximum_field_alignment = 0;
  layout_type(record);
  maximum_field_alignment = packing;
  return record;
}

void add_attribute(tree decl, const char *name, tree argument) {
  tree arguments = argument ? build_tree_list(NULL_TREE, argument) : NULL_TREE;
  DECL_ATTRIBUTES(decl) = tree_cons(get_identifier(name), arguments, DECL_ATTRIBUTES(decl));
}

tree temporary(tree type, const char *name) {
  tree decl = create_tmp_var_raw(type, name);
  gimple_add_tmp_var(decl);
  return decl;
}

tree addressable_temporary(tree type, const char *name) {
  tree decl = temporary(type, name);
  TREE_ADDRESSABLE(decl) = true;
  return decl;
}

tree array_temporary(tree element_type, unsigned length, const char *name) {
  return addressable_temporary(build_array_type_nelts(element_type, MAX(length, 1)), name);
}

tree temporary_with(tree value, const char *name) {
  tree decl = temporary(TYPE_MAIN_VARIANT(TREE_TYPE(value)), name);
  tree assignment = build2(INIT_EXPR, void_type_node, decl, value);
  // A C++ expression may make temporaries.
  emit(TREE_SIDE_EFFECTS(value) ? build1(CLEANUP_POINT_EXPR, void_type_node, assignment)
                                : assignment);
  return decl;
}

// Unoptimised, only variables that the debugger sees go on the stack. The rest compete for
// registers, at a cost that grows with the square of their number.
tree lasting(tree value) {
  if (VAR_P(value) && !optimize)
    DECL_IGNORED_P(value) = false;
  return value;
}

tree evaluate(tree expr) {
  return CONSTANT_CLASS_P(expr) ? expr : temporary_with(expr, NULL);
}

// A complex number: the result as it wraps in `type`, and whether it did.
static tree with_overflow(tree_code code, tree type, tree a, tree b) {
  if (TREE_CODE(a) == INTEGER_CST && TREE_CODE(b) == INTEGER_CST) {
    tree wrapped = binary(code, fold_convert(unsigned_type_for(type), a), b);
    return build_complex(build_complex_type(type), wide_int_to_tree(type, wi::to_wide(wrapped)),
                         build_int_cst(type, arith_overflowed_p(code, type, a, b)));
  }
  internal_fn function = code == PLUS_EXPR    ? IFN_ADD_OVERFLOW
                         : code == MINUS_EXPR ? IFN_SUB_OVERFLOW
                                              : IFN_MUL_OVERFLOW;
  return evaluate(
      build_call_expr_internal_loc(input_location, function, build_complex_type(type), 2, a, b));
}

tree checked(tree_code code, tree type, tree a, tree b, tree overflowed) {
  tree result = with_overflow(code, type, a, b);
  emit_assign(overflowed, binary(BIT_IOR_EXPR, overflowed,
                                 is_nonzero(fold_build1(IMAGPART_EXPR, type, result))));
  return evaluate(fold_build1(REALPART_EXPR, type, result));
}

tree saturating(tree_code code, tree a, tree b) {
  tree result = with_overflow(code, COUNT_TYPE, a, b);
  return evaluate(choose(is_nonzero(fold_build1(IMAGPART_EXPR, COUNT_TYPE, result)),
                         TYPE_MAX_VALUE(COUNT_TYPE),
                         fold_build1(REALPART_EXPR, COUNT_TYPE, result)));
}

void emit(tree stmt) {
  stmt = unshare_expr(stmt);
  emit_in_place(&stmt);
}

void emit_in_place(tree *stmt) {
  if (*stmt)
    gimplify_stmt(stmt, current);
}

void emit_assign(tree to, tree from) {
  if (!AGGREGATE_TYPE_P(TREE_TYPE(to)))
    from = fold_convert(TREE_TYPE(to), from);
  emit(build2(MODIFY_EXPR, void_type_node, to, from));
}

void emit_increment(tree counter) {
  emit_assign(counter, add_constant(counter, 1));
}

void emit_statement(gimple *stmt) {
  if (!gimple_has_location(stmt) && gimple_code(stmt) != GIMPLE_LABEL)
    gimple_set_location(stmt, input_location);
  gimple_seq_add_stmt_without_update(current, stmt);
}

void emit_mark(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *mark = xvasprintf(format, arguments);
  va_end(arguments);
  mark = reconcat(mark, "/* omp-lite: ", mark, " */", NULL);
  gasm *comment = gimple_build_asm_vec(mark, NULL, NULL, NULL, NULL);
  gimple_asm_set_volatile(comment, true);
  emit_statement(comment);
  free(mark);
}

void emit_end_of_life(tree decl) {
  if (!is_gimple_reg(decl) && !TREE_THIS_VOLATILE(decl) && flag_stack_reuse != SR_NONE)
    emit_statement(gimple_build_assign(decl, build_clobber(TREE_TYPE(decl), CLOBBER_EOL)));
}

void emit_direct_call(tree closure) {
  gcall *call = gimple_build_call(SLOT(closure, FUNCTION), 1, SLOT(closure, RECORD));
  gimple_call_set_nothrow(call, true);
  emit_statement(call);
}

tree new_label(void) {
  return create_artificial_label(UNKNOWN_LOCATION);
}

void emit_label(tree label) {
  emit_statement(gimple_build_label(label));
}

void emit_goto(tree label) {
  emit_statement(gimple_build_goto(label));
}

static void emit_branch(tree condition, tree if_true, tree if_false) {
  condition = unshare_expr(COMPARISON_CLASS_P(condition) ? condition : is_nonzero(condition));
  gimplify_expr(&condition, current, NULL, is_gimple_condexpr_for_cond, fb_rvalue);
  emit_statement(gimple_build_cond_from_tree(condition, if_true, if_false));
}

void emit_goto_if(tree condition, tree label) {
  tree otherwise = new_label();
  emit_branch(condition, label, otherwise);
  emit_label(otherwise);
}

tree begin_if(tree condition) {
  tree then = new_label(), skip = new_label();
  emit_branch(condition, then, skip);
  emit_label(then);
  return skip;
}

tree begin_else(tree if_label) {
  tree skip = new_label();
  emit_goto(skip);
  emit_label(if_label);
  return skip;
}

void end_if(tree label) {
  if (label)
    emit_label(label);
}

void emit_vector_marker(int safelen, int simdlen, tree id) {
  emit_statement(gimple_build_call(simd_marker(), 3, build_int_cst(integer_type_node, safelen),
                                   build_int_cst(integer_type_node, simdlen),
                                   id ? id : integer_zero_node));
}

static counted_loop begin_counting(tree from, tree below, bool in_vectors) {
  counted_loop loop = {temporary_with(fold_convert(TREE_TYPE(below), from), "index"), new_label(),
                       NULL};
  emit_label(loop.top);
  if (in_vectors)
    emit_vector_marker(INT_MAX, 0, NULL_TREE);
  loop.done = begin_if(compare(LT_EXPR, loop.index, below));
  return loop;
}

counted_loop begin_loop(tree from, tree below) {
  return begin_counting(from, below, false);
}

counted_loop begin_vector_loop(tree from, tree below) {
  return begin_counting(from, below, true);
}

void end_loop(const counted_loop *loop) {
  emit_increment(loop->index);
  emit_goto(loop->top);
  emit_label(loop->done);
}

gimple_seq *emit_into(gimple_seq *target) {
  gimple_seq *before = current;
  current = target;
  return before;
}

void begin_sequence(sequence *s) {
  s->statements = NULL;
  s->outer = emit_into(&s->statements);
}

gimple_seq end_sequence(sequence *s) {
  emit_into(s->outer);
  return s->statements;
}

// The new context makes no SSA names, which could not be captured by a closure.
void begin_scope(sequence *s) {
  push_gimplify_context();
  begin_sequence(s);
}

gbind *end_scope(sequence *s) {
  tree block = make_node(BLOCK);
  gbind *bind = gimple_build_bind(NULL_TREE, end_sequence(s), block);
  pop_gimplify_context(bind);
  BLOCK_VARS(block) = gimple_bind_vars(bind);
  TREE_USED(block) = true;
  return bind;
}

void emit_with_cleanup(gimple_seq body, gimple_seq cleanup) {
  if (cleanup)
    emit_statement(gimple_build_try(body, cleanup, GIMPLE_TRY_FINALLY));
  else
    gimple_seq_add_seq_without_update(current, body);
}

void emit_without_exceptions(gimple_seq body) {
  if (!flag_exceptions)
    return gimple_seq_add_seq_without_update(current, body);
  tree terminate = lang_hooks.eh_protect_cleanup_actions ? lang_hooks.eh_protect_cleanup_actions()
                                                         : builtin_decl_explicit(BUILT_IN_TRAP);
  gimple_seq handler = gimple_seq_alloc_with_stmt(gimple_build_eh_must_not_throw(terminate));
  emit_statement(gimple_build_try(body, handler, GIMPLE_TRY_CATCH));
}

void suppress_uninitialized(gimple_seq statements) {
  for (gimple_stmt_iterator i = gsi_start(statements); !gsi_end_p(i); gsi_next(&i))
    suppress_warning(gsi_stmt(i), OPT_Wuninitialized);
}
