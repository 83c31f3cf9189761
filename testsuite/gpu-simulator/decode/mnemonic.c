// Finds an instruction's form. A modifier that nothing takes makes the instruction unknown.
#include "decode/decoder.h"

static const struct form *const families[] = {
    move_forms,     memory_forms,     control_forms, integer_forms,    comparison_forms, bit_forms,
    floating_forms, conversion_forms, atomic_forms,  collective_forms, barrier_forms};

void reject_unknown(struct decoder *d) {
  const char *start = d->opcode.start;
  reject(&d->lexer, "unknown instruction '%.*s'", (int)strcspn(start, " \t\n;"), start);
}

static int take_at(struct decoder *d, int index, int result) {
  d->modifier_count--;
  memmove(&d->modifiers[index], &d->modifiers[index + 1],
          (d->modifier_count - index) * sizeof *d->modifiers);
  return result;
}

int take_one_of(struct decoder *d, const char *list) {
  for (int i = 0; i < d->modifier_count; i++) {
    int position = position_in(list, d->modifiers[i]);
    if (position >= 0)
      return take_at(d, i, position);
  }
  return -1;
}

bool take(struct decoder *d, const char *modifier) {
  return take_one_of(d, modifier) >= 0;
}

static void read_modifiers(struct decoder *d) {
  for (d->modifier_count = 0; d->lexer.token == DOTTED; advance(&d->lexer)) {
    struct type type = type_named(d->lexer.text);
    if (type.kind && !d->in.type.kind)
      d->in.type = type;
    else if (type.kind && !d->in.from.kind)
      d->in.from = type;
    else if (d->modifier_count < (int)COUNT(d->modifiers))
      d->modifiers[d->modifier_count++] = d->lexer.text;
  }
}

static int class_of(struct type type) {
  switch (type.kind) {
  case UNTYPED: return NO_TYPE;
  case PREDICATE: return PRED;
  case FLOAT: return type.bits == 64 ? F64 : type.bits == 32 ? F32 : F16;
  default: return INTEGERS;
  }
}

static const struct form *find_form(struct decoder *d) {
  int class = class_of(d->in.type);
  for (size_t i = 0; i < COUNT(families); i++)
    for (const struct form *form = families[i]; form->opcode; form++)
      if (form->types & class && text_is(d->opcode, form->opcode) &&
          (!form->modifier || take(d, form->modifier)))
        return form;
  reject_unknown(d);
}

void decode_instruction(struct decoder *d) {
  d->opcode = expect_name(&d->lexer);
  read_modifiers(d);
  d->form = find_form(d);
  d->in.run = d->form->run;
  d->form->decode(d);
  if (d->modifier_count)
    reject_unknown(d);
  expect(&d->lexer, ";");
  APPEND(d->code->instructions, d->in);
}
