// The statements of a body: scopes, declarations, labels and instructions. What cannot be decoded
// becomes an instruction that stops the kernel, so it matters only to a thread that reaches it.
#include "decode/decoder.h"

#include <stdio.h>

static struct binding *add_binding(struct decoder *d, struct binding binding) {
  struct binding *kept = allocate(sizeof *kept);
  *kept = binding;
  APPEND(d->owned, kept);
  add_name(&d->names, binding.as.name, kept);
  return kept;
}

static void bind_range(struct decoder *d, struct declaration as) {
  struct text stem = as.name;
  size_t room = stem.length + 12;
  char *names = allocate(as.range * room);
  APPEND(d->owned, names);
  for (int i = 0; i < as.range; i++, names += room) {
    as.name = (struct text){names, snprintf(names, room, "%.*s%d", SPELL(stem), i)};
    add_binding(d, (struct binding){as, .kind = IN_ROWS});
  }
}

static void bind_local(struct decoder *d, struct declaration as) {
  struct code *code = d->code;
  uint64_t offset = round_up(code->local_bytes, as.align);
  code->local_bytes = offset + as.size, code->local_align = MAX(code->local_align, as.align);
  code->uses_stack = true;
  add_binding(d, (struct binding){as, IN_LOCAL, .offset = offset});
}

// Reading the module has already made symbols of a body's other variables.
static void bind_statics(struct decoder *d) {
  const char *start = d->lexer.text.start;
  skip_past(&d->lexer, ";");
  FOR_EACH (variable, d->function->statics)
    if ((*variable)->as.name.start > start && (*variable)->as.name.start < d->lexer.text.start)
      add_binding(d, (struct binding){(*variable)->as, A_SYMBOL, .symbol = *variable});
}

static void read_declaration(struct decoder *d, enum space space) {
  struct declaration specifiers = read_specifiers(&d->lexer, space);
  do {
    struct declaration as = read_declarator(&d->lexer, specifiers);
    if (space == LOCAL)
      bind_local(d, as);
    else if (as.range)
      bind_range(d, as);
    else
      add_binding(d, (struct binding){as, .kind = IN_ROWS});
  } while (consume(&d->lexer, ","));
  expect(&d->lexer, ";");
}

static void read_directive(struct decoder *d) {
  enum space space = read_space(&d->lexer);
  if (space >= LOCAL)
    read_declaration(d, space);
  else if (space != GENERIC)
    bind_statics(d);
  else if (position_in(".pragma .callprototype .calltargets", d->lexer.text) >= 0)
    skip_past(&d->lexer, ";");
  else
    reject(&d->lexer, "unknown directive '%.*s'", SPELL(d->lexer.text));
}

static bool at_label(const struct lexer *lexer) {
  const char *after = lexer->text.start + lexer->text.length;
  return lexer->token == NAME && after[strspn(after, " \t")] == ':';
}

static void read_label(struct decoder *d) {
  struct text name = expect_name(&d->lexer);
  expect(&d->lexer, ":");
  if (consume(&d->lexer, ".branchtargets")) {
    add_binding(d, (struct binding){{.name = name}, BRANCH_TARGETS, .targets = d->lexer});
    skip_past(&d->lexer, ";");
  } else {
    APPEND(d->labels, (struct label){name, d->scope, d->code->instructions.count});
  }
}

static void read_instruction(struct decoder *d) {
  if (consume(&d->lexer, "@")) {
    d->in.negated = consume(&d->lexer, "!") ? ALL_LANES : 0;
    d->in.guard = read_destination(d);
  }
  decode_instruction(d);
}

static void read_statement(struct decoder *d) {
  if (consume(&d->lexer, "{")) {
    APPEND(d->scopes, (struct scope){d->scope, d->names.entries.count});
    d->scope = d->scopes.count - 1;
  } else if (consume(&d->lexer, "}")) {
    forget_names(&d->names, d->scopes.items[d->scope].outer_names);
    d->scope = d->scopes.items[d->scope].parent;
  } else if (d->lexer.token == DOTTED) {
    read_directive(d);
  } else if (at_label(&d->lexer)) {
    read_label(d);
  } else {
    read_instruction(d);
  }
}

static void make_stop(struct decoder *d, struct instruction *in, const char *message) {
  *in = (struct instruction){run_stop,       in->guard,        in->negated,
                             .flow = LEAVES, .line = in->line, .message = strdup(message)};
  APPEND(d->code->messages, in->message);
}

// Scope 0 is that of the parameters, which is outside the body.
static void read_body(struct decoder *d) {
  struct syntax_error error;
  d->lexer = d->function->content, d->lexer.error = &error;
  if (setjmp(error.handler)) {
    make_stop(d, &d->in, error.message);
    APPEND(d->code->instructions, d->in);
    skip_past(&d->lexer, ";");
  }
  do {
    d->in =
        (struct instruction){.counted = true, .space = GENERIC, .vector = 1, .line = d->lexer.line};
    read_statement(d);
  } while (d->scope && d->lexer.token != END);
  // The second is never run, but the scheduler looks at the instruction after the last.
  for (int i = 0; i < 2; i++)
    APPEND(d->code->instructions,
           (struct instruction){run_return, .flow = LEAVES, .line = d->in.line});
}

void branch_to(struct decoder *d, struct text label) {
  d->in.flow = BRANCHES;
  APPEND(d->branches, (struct label){label, d->scope, d->code->instructions.count});
}

static const struct label *find_label(const struct decoder *d, const struct label *branch) {
  for (uint32_t scope = branch->scope; scope; scope = d->scopes.items[scope].parent)
    FOR_EACH (label, d->labels)
      if (label->scope == scope && same_text(label->name, branch->name))
        return label;
  return NULL;
}

static void resolve_branches(struct decoder *d) {
  FOR_EACH (branch, d->branches) {
    struct instruction *in = &d->code->instructions.items[branch->instruction];
    const struct label *label = find_label(d, branch);
    if (in->flow == BRANCHES && label)
      in->distance = (int64_t)label->instruction - branch->instruction;
    else if (in->flow == BRANCHES)
      make_stop(d, in, "a branch to an unknown label");
  }
}

// Returns the number of rows that they take.
static uint32_t bind_in_rows(struct decoder *d, declarations list) {
  uint32_t before = d->code->rows;
  FOR_EACH (as, list)
    rows_of(d, add_binding(d, (struct binding){*as, .kind = IN_ROWS}));
  return d->code->rows - before;
}

static void bind_parameters(struct decoder *d) {
  declarations parameters = d->function->parameters;
  APPEND(d->scopes, (struct scope){0});
  d->code->result_rows = bind_in_rows(d, d->function->results);
  if (!d->function->is_entry)
    d->code->parameter_rows = bind_in_rows(d, parameters);
  for (size_t i = 0; d->function->is_entry && i < parameters.count; i++)
    add_binding(d, (struct binding){parameters.items[i], IN_KERNEL_PARAMETERS,
                                    .offset = parameter_offset(d->function, i)});
}

static void free_decoder(struct decoder *d) {
  FOR_EACH (owned, d->owned)
    free(*owned);
  free(d->owned.items), free(d->names.entries.items), free(d->scopes.items), free(d->labels.items);
  free(d->branches.items), free(d->constants.items), free(d->registers.items), free(d);
}

struct code *code_of(struct symbol *function) {
  if (function->code)
    return function->code;
  struct decoder *d = allocate(sizeof *d);
  struct code *code = d->code = function->code = allocate(sizeof *code);
  d->function = function, code->rows = FIXED_ROWS, code->local_align = 1;
  bind_parameters(d);
  read_body(d);
  resolve_branches(d);
  analyse_flow(d);
  code->constants = allocate(ROW(d->constants.count));
  for (size_t i = 0; i < d->constants.count; i++)
    fill_row(code->constants[i], d->constants.items[i], ALL_LANES);
  free_decoder(d);
  return code;
}

void free_code(struct code *code) {
  for (struct frame *frame = code->spare_frames, *next; frame; frame = next)
    next = frame->caller, free(frame);
  FOR_EACH (call, code->calls)
    free((*call)->arguments.items), free((*call)->results.items), free(*call);
  FOR_EACH (message, code->messages)
    free(*message);
  free(code->instructions.items), free(code->constants), free(code->unwritten.items);
  free(code->calls.items), free(code->messages.items), free(code);
}
