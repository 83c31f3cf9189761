// Branches, calls and the ends of threads.
#include "decode/decoder.h"

static void run_branch(struct warp *warp, const struct instruction *in, uint32_t lanes) {
  if (lanes != warp->path->lanes) {
    if (in->mode)
      fault(warp, __builtin_ctz(lanes), CUDA_ERROR_ILLEGAL_INSTRUCTION,
            "divergent branch: of lanes %#x, only %#x take a bra.uni", warp->path->lanes, lanes);
    split_path(warp, lanes);
  }
  warp->path->next = in + in->distance;
}

static void decode_bra(struct decoder *d) {
  d->in.mode = take(d, ".uni");
  branch_to(d, expect_name(&d->lexer));
}

// Becomes a comparison and a branch for each target.
static void decode_brx(struct decoder *d) {
  take(d, ".uni");
  operand index = read_source(d, U32);
  const struct binding *list = peek_binding(d);
  if (!list || list->kind != BRANCH_TARGETS || d->in.guard)
    reject_unknown(d);
  advance(&d->lexer);
  struct lexer targets = list->targets;
  uint64_t position = 0;
  do {
    d->in.guard =
        emit_helper(d, (struct instruction){run_compare_integers, .from = U32, .mode = EQUAL,
                                            .source = {index, constant(d, position++)}});
    branch_to(d, expect_name(&targets));
    APPEND(d->code->instructions, d->in);
    d->in.counted = false;
  } while (consume(&targets, ","));
  d->in = (struct instruction){run_stop, .flow = LEAVES, .line = d->in.line,
                               .message = "the index of a brx.idx is out of range"};
}

static void run_exit(struct warp *warp, UNUSED const struct instruction *in, uint32_t lanes) {
  split_path(warp, lanes);
  struct path *path = warp->path;
  while (path->frame)
    path->frame = leave_function(warp, path->frame, lanes);
  *path = warp->paths[--warp->path_count];
  warp->live &= ~lanes, warp->interrupted = true;
  warp->block->live_warps -= !warp->live;
  warp->grid->idle_turns = 0;
  retry_collectives(warp);
  retry_barriers(warp);
}

void run_return(struct warp *warp, const struct instruction *in, uint32_t lanes) {
  struct frame *frame = warp->path->frame;
  if (!frame->caller) {
    run_exit(warp, in, lanes);
    return;
  }
  split_path(warp, lanes);
  const struct call *call = frame->call->call;
  for (size_t i = 0; i < call->results.count; i++) {
    uint64_t *result = row_in(frame->caller, call->results.items[i]);
    if (i < frame->function->code->result_rows)
      write_row(result, frame->rows[FIXED_ROWS + i], lanes);
    else
      fill_row(result, POISON, lanes);
  }
  warp->path->next = frame->call + 1;
  warp->path->frame = leave_function(warp, frame, lanes);
  warp->interrupted = true;
}

static void call_system(struct warp *warp, const struct call *call, const struct symbol *callee,
                        uint32_t lanes) {
  FOR_EACH_LANE (lane, lanes) {
    uint64_t arguments[5] = {0};
    for (size_t i = 0; i < MIN(call->arguments.count, COUNT(arguments)); i++)
      arguments[i] = row_of(warp, call->arguments.items[i])[lane];
    uint64_t result = callee->system_call(warp, lane, arguments);
    if (call->results.count)
      row_of(warp, call->results.items[0])[lane] = result;
  }
}

static void call_function(struct warp *warp, const struct call *call, struct symbol *callee,
                          uint32_t lanes) {
  if (callee->system_call) {
    call_system(warp, call, callee, lanes);
    return;
  }
  split_path(warp, lanes);
  struct frame *frame = enter_function(warp, callee, lanes);
  row *parameters = &frame->rows[FIXED_ROWS + callee->code->result_rows];
  for (size_t i = 0; i < callee->code->parameter_rows; i++)
    if (i < call->arguments.count)
      write_row(parameters[i], row_of(warp, call->arguments.items[i]), ALL_LANES);
    else
      fill_row(parameters[i], POISON, ALL_LANES);
  warp->interrupted = true;
}

static void run_call(struct warp *warp, const struct instruction *in, uint32_t lanes) {
  call_function(warp, in->call, in->call->callee, lanes);
}

static struct symbol *function_at(struct warp *warp, int lane, uint64_t address) {
  const struct program *program = warp->grid->launch.entry->module->program;
  uint64_t index = (address - window_base(CODE_WINDOW)) / 16;
  struct symbol *function = index < program->symbols.count ? program->symbols.items[index] : NULL;
  if (!function || function->address != address || function->definition != function ||
      function->is_entry)
    fault(warp, lane, CUDA_ERROR_INVALID_PC,
          "bad address: call of %#lx, which is no device function", address);
  return function;
}

// Lanes with another target than the first's stay at the call, and make it later.
static void run_indirect_call(struct warp *warp, const struct instruction *in, uint32_t lanes) {
  const uint64_t *targets = row_of(warp, in->source[0]);
  int first = __builtin_ctz(lanes);
  struct symbol *callee = function_at(warp, first, targets[first]);
  uint32_t others = 0;
  FOR_EACH_LANE (lane, lanes)
    others |= (uint32_t)(targets[lane] != targets[first]) << lane;
  if (others) {
    split_path(warp, warp->path->lanes & ~others);
    warp->paths[warp->path_count - 1].next = in;
  }
  call_function(warp, in->call, callee, lanes & ~others);
}

// Reads `(a, b)` as the rows that those take.
static void read_call_operands(struct decoder *d, struct call *call, bool results) {
  __typeof__(&call->results) list = results ? &call->results : &call->arguments;
  if (!consume(&d->lexer, "("))
    return;
  while (!consume(&d->lexer, ")")) {
    struct binding *binding = peek_binding(d);
    if (binding && binding->kind == IN_ROWS && binding->as.space == PARAM) {
      for (uint64_t at = 0; at < binding->as.size; at += 8)
        APPEND(*list, rows_of(d, binding) + ROW(at / 8));
      advance(&d->lexer), consume(&d->lexer, ",");
    } else {
      operand value = results ? read_destination(d) : read_source(d, U64);
      APPEND(*list, value);
    }
  }
  consume(&d->lexer, ",");
}

static void decode_call(struct decoder *d) {
  struct call *call = d->in.call = allocate(sizeof *call);
  APPEND(d->code->calls, call);
  take(d, ".uni");
  read_call_operands(d, call, true);
  const struct symbol *named =
      peek_binding(d) ? NULL : find_name(&d->function->module->names, d->lexer.text);
  if (named && named->is_function && named->definition) {
    call->callee = named->definition;
    advance(&d->lexer), consume(&d->lexer, ",");
  } else {
    d->in.run = run_indirect_call, d->in.source[0] = read_source(d, U64);
  }
  read_call_operands(d, call, false);
  // The prototype, or the list of targets.
  if (d->lexer.token == NAME)
    advance(&d->lexer);
}

void run_stop(struct warp *warp, const struct instruction *in, uint32_t lanes) {
  fault(warp, __builtin_ctz(lanes), CUDA_ERROR_ILLEGAL_INSTRUCTION, "%s", in->message);
}

static void run_trap(struct warp *warp, UNUSED const struct instruction *in, uint32_t lanes) {
  fault(warp, __builtin_ctz(lanes), CUDA_ERROR_LAUNCH_FAILED, "trap");
}

static void decode_end(struct decoder *d) {
  take(d, ".uni");
  d->in.flow = LEAVES;
}

static void run_nanosleep(struct warp *warp, UNUSED const struct instruction *in,
                          UNUSED uint32_t lanes) {
  if (warp->path_count > 1)
    give_way(warp);
  warp->interrupted = warp->turn_over = true;
}

static void decode_nanosleep(struct decoder *d) {
  d->in.source[0] = read_source(d, U32);
}

const struct form control_forms[] = {
    {"bra", NULL, NO_TYPE, decode_bra, run_branch, 0},
    {"brx", ".idx", NO_TYPE, decode_brx, run_branch, 0},
    {"call", NULL, NO_TYPE, decode_call, run_call, 0},
    {"ret", NULL, NO_TYPE, decode_end, run_return, 0},
    {"exit", NULL, NO_TYPE, decode_end, run_exit, 0},
    {"trap", NULL, NO_TYPE, decode_end, run_trap, 0},
    {"brkpt", NULL, NO_TYPE, decode_end, run_trap, 0},
    {"nanosleep", NULL, INTEGERS, decode_nanosleep, run_nanosleep, 0},
    {0},
};
