// Every operand becomes a row. Where it is not a register or a constant, a helper computes it.
#include "decode/decoder.h"

operand new_rows(struct decoder *d, uint32_t count) {
  d->code->rows += count;
  return ROW(d->code->rows - count);
}

operand constant(struct decoder *d, uint64_t value) {
  FOR_EACH (known, d->constants)
    if (*known == value)
      return ROW(known - d->constants.items) + 1;
  APPEND(d->constants, value);
  return ROW(d->constants.count - 1) + 1;
}

operand emit_helper(struct decoder *d, struct instruction helper) {
  helper.line = d->in.line;
  if (!helper.destination[0])
    helper.destination[0] = new_rows(d, 1);
  APPEND(d->code->instructions, helper);
  return helper.destination[0];
}

operand emit_sum(struct decoder *d, operand base, uint64_t addend) {
  if (base & 1)
    return constant(d, d->constants.items[base / sizeof(row)] + addend);
  if (!addend)
    return base;
  return emit_helper(d, (struct instruction){run_add, .source = {base, constant(d, addend)}});
}

struct binding *peek_binding(struct decoder *d) {
  return d->lexer.token == NAME ? find_name(&d->names, d->lexer.text) : NULL;
}

operand rows_of(struct decoder *d, struct binding *binding) {
  if (binding->first_row)
    return binding->first_row;
  bool is_register = binding->as.space == REG;
  binding->first_row =
      new_rows(d, is_register ? (uint64_t)binding->as.vector : (binding->as.size + 7) / 8);
  for (int i = 0; is_register && i < binding->as.vector; i++)
    APPEND(d->registers, binding->first_row + ROW(i));
  return binding->first_row;
}

static operand read_register(struct decoder *d, struct binding *binding) {
  advance(&d->lexer);
  int element = position_in(".x .y .z .w", d->lexer.text);
  if (element >= binding->as.vector)
    reject(&d->lexer, "'%.*s' has no such element", SPELL(binding->as.name));
  if (element >= 0)
    advance(&d->lexer);
  return rows_of(d, binding) + ROW(MAX(element, 0));
}

// Taking the address of a function's parameter moves it to .local memory.
static void move_to_local(struct decoder *d, struct binding *binding) {
  struct code *code = d->code;
  uint64_t align = MAX(binding->as.align, 8), size = round_up(binding->as.size, 8);
  binding->kind = IN_LOCAL, binding->offset = round_up(code->local_bytes, align);
  code->local_bytes = binding->offset + size, code->local_align = MAX(code->local_align, align);
  code->uses_stack = true;
  for (uint64_t at = 0; at < size; at += 8)
    emit_helper(d, (struct instruction){run_store, .type = U64, .space = LOCAL, .vector = 1,
                                        .source = {LOCAL_BASE, rows_of(d, binding) + ROW(at / 8)},
                                        .offset = binding->offset + at});
}

// A variable's address in its own space is `base` plus `offset`.
struct location {
  operand base;
  int64_t offset;
  enum space space;
};

static struct location locate_symbol(struct decoder *d, const struct symbol *symbol) {
  symbol = symbol->definition;
  if (!symbol)
    return (struct location){constant(d, 0), 0, GLOBAL};
  return (struct location){constant(d, symbol->address), 0, symbol->as.space};
}

static struct location read_variable(struct decoder *d) {
  struct binding *binding = peek_binding(d);
  struct text name = expect_name(&d->lexer);
  struct symbol *symbol = binding ? binding->symbol : find_name(&d->function->module->names, name);
  if (symbol)
    return locate_symbol(d, symbol);
  if (!binding || binding->kind == BRANCH_TARGETS)
    reject(&d->lexer, "unknown name '%.*s'", SPELL(name));
  if (binding->kind == IN_KERNEL_PARAMETERS)
    return (struct location){constant(d, 0), binding->offset, PARAM};
  if (binding->kind == IN_ROWS)
    move_to_local(d, binding);
  return (struct location){LOCAL_BASE, binding->offset, LOCAL};
}

static operand read_named(struct decoder *d) {
  struct binding *binding = peek_binding(d);
  operand value = binding ? SINK : read_special_register(d);
  if (value)
    return value;
  if (binding && binding->as.space == REG) {
    value = read_register(d, binding);
    return emit_sum(d, value, read_offset(&d->lexer));
  }
  struct location location = read_variable(d);
  return emit_sum(d, location.base, location.offset + read_offset(&d->lexer));
}

operand read_source(struct decoder *d, struct type type) {
  bool negated = consume(&d->lexer, "!");
  operand value =
      d->lexer.token == NAME ? read_named(d) : constant(d, expect_constant(&d->lexer, type));
  consume(&d->lexer, ",");
  return negated ? emit_helper(d, (struct instruction){run_not_predicate, .source = {value}})
                 : value;
}

operand read_destination(struct decoder *d) {
  struct binding *binding = peek_binding(d);
  operand destination = SINK;
  if (binding && binding->as.space == REG)
    destination = read_register(d, binding);
  else if (!consume(&d->lexer, "_"))
    reject(&d->lexer, "'%.*s' is not a register", SPELL(d->lexer.text));
  consume(&d->lexer, ",");
  return destination;
}

void read_destination_pair(struct decoder *d) {
  d->in.destination[0] = read_destination(d);
  if (consume(&d->lexer, "|"))
    d->in.destination[1] = read_destination(d);
}

int read_vector(struct decoder *d, struct type type, bool written, operand elements[4]) {
  int count = 0;
  if (consume(&d->lexer, "{")) {
    while (count < 4 && !looking_at(&d->lexer, "}"))
      elements[count++] = written ? read_destination(d) : read_source(d, type);
    expect(&d->lexer, "}");
    consume(&d->lexer, ",");
    return count;
  }
  const struct binding *binding = peek_binding(d);
  bool whole =
      binding && binding->as.space == REG && d->lexer.text.start[d->lexer.text.length] != '.';
  elements[0] = written ? read_destination(d) : read_source(d, type);
  for (count = 1; whole && count < binding->as.vector; count++)
    elements[count] = elements[0] + ROW(count);
  return count;
}

void read_address(struct decoder *d) {
  struct instruction *in = &d->in;
  expect(&d->lexer, "[");
  struct binding *binding = peek_binding(d);
  if (binding && binding->as.space == REG) {
    in->source[0] = read_register(d, binding);
    in->narrow_address = binding->as.type.bits < 64;
  } else if (d->lexer.token == NAME) {
    struct location location = read_variable(d);
    in->source[0] = location.base, in->offset = location.offset;
    if (in->space == GENERIC || in->space == PARAM)
      in->space = location.space;
  } else {
    in->source[0] = constant(d, expect_integer(&d->lexer));
  }
  in->offset += read_offset(&d->lexer);
  expect(&d->lexer, "]");
  consume(&d->lexer, ",");
}

void decode_plain(struct decoder *d) {
  d->in.destination[0] = read_destination(d);
  for (int i = 0; i < d->form->sources; i++)
    d->in.source[i] = read_source(d, d->in.type);
}
