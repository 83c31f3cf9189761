// The functions that the driver gives a kernel: vprintf, malloc, free and __assertfail.
#include "machine/machine.h"

#include <stdio.h>

struct thread {
  struct warp *warp;
  int lane;
};

static uint64_t load(struct thread thread, uint64_t address, int size) {
  struct instruction load = {.type = {UNSIGNED, 8 * size}, .space = GENERIC, .vector = 1};
  return read_place(locate(thread.warp, thread.lane, &load, address, LOAD), size);
}

// The caller frees it.
static char *load_string(struct thread thread, uint64_t address, size_t longest) {
  size_t length = 0;
  while (length < longest && load(thread, address + length, 1))
    length++;
  char *string = allocate(length + 1);
  for (size_t i = 0; i < length; i++)
    string[i] = load(thread, address + i, 1);
  return string;
}

struct arguments {
  struct thread thread;
  uint64_t next;
  int count;
};

static uint64_t next_argument(struct arguments *arguments, int size) {
  arguments->count++;
  arguments->next = round_up(arguments->next, size) + size;
  return load(arguments->thread, arguments->next - size, size);
}

static int read_count(const char **at, struct arguments *arguments) {
  if (**at == '*') {
    ++*at;
    return next_argument(arguments, 4);
  }
  int count = 0;
  for (; **at >= '0' && **at <= '9'; ++*at)
    count = 10 * count + **at - '0';
  return count;
}

static void print_string(const char *format, int width, int precision,
                         struct arguments *arguments) {
  uint64_t address = next_argument(arguments, 8);
  char *string = address ? load_string(arguments->thread, address, precision) : strdup("(null)");
  printf(format, width, precision, string);
  free(string);
}

// Prints the conversion that starts after a `%`, and returns where it ends.
static const char *print_conversion(const char *start, struct arguments *arguments) {
  const char *at = start + strspn(start, "-+ #0");
  int flags = MIN(at - start, 8), width = read_count(&at, arguments), precision = -1;
  if (*at == '.')
    at++, precision = read_count(&at, arguments);
  int halves = MIN(strspn(at, "h"), 2);
  bool wide = strspn(at, "ljzt");
  at += strspn(at, "hljztL");
  char format[24];
  bool integer = *at && strchr("diouxX", *at);
  snprintf(format, sizeof format, "%%%.*s*.*%.*s%c", flags, start, integer ? halves + wide : 0,
           wide ? "l" : "hh", *at);
  if (*at == 's')
    print_string(format, width, precision, arguments);
  else if (*at == 'p' || (integer && wide))
    printf(format, width, precision, next_argument(arguments, 8));
  else if (*at == 'c' || integer)
    printf(format, width, precision, (int)next_argument(arguments, 4));
  else if (*at && strchr("aAeEfFgG", *at))
    printf(format, width, precision, as_f64(next_argument(arguments, 8)));
  else
    printf("%%%.*s", *at == '%' ? 0 : (int)(at - start) + 1, start);
  return at + (*at != 0);
}

// Returns the number of arguments, not of characters.
static uint64_t system_vprintf(struct warp *warp, int lane, const uint64_t *parameters) {
  struct arguments arguments = {{warp, lane}, parameters[1], 0};
  if (!parameters[0])
    return -1;
  char *format = load_string(arguments.thread, parameters[0], SIZE_MAX);
  for (const char *at = format; *at;)
    if (*at++ == '%')
      at = print_conversion(at, &arguments);
    else
      putchar(at[-1]);
  free(format);
  return arguments.count;
}

static uint64_t system_malloc(struct warp *warp, int lane, const uint64_t *parameters) {
  (void)lane;
  const struct allocation *block =
      new_allocation(warp->grid->launch.gpu, HEAP, MAX(parameters[0], 1), 16);
  return block ? block->start : 0;
}

static uint64_t system_free(struct warp *warp, int lane, const uint64_t *parameters) {
  uint64_t address = parameters[0];
  const struct allocation *block = find_allocation(address, NULL);
  char reason[160] = "not the start of a block from malloc";
  if (block && block->kind == HEAP && block->start == address) {
    release_allocation(block);
  } else if (address) {
    if (!block)
      describe_stray_address(address, reason, sizeof reason);
    fault(warp, lane, CUDA_ERROR_ILLEGAL_ADDRESS, "bad address: free of %#lx, %s", address, reason);
  }
  return 0;
}

static uint64_t system_assertfail(struct warp *warp, int lane, const uint64_t *parameters) {
  struct thread thread = {warp, lane};
  char *condition = load_string(thread, parameters[0], 150),
       *file = load_string(thread, parameters[1], 150);
  char message[360];
  snprintf(message, sizeof message, "%s:%u: Assertion `%s` failed.", file, (unsigned)parameters[2],
           condition);
  free(condition), free(file);
  fault(warp, lane, CUDA_ERROR_ASSERT, "%s", message);
}

bool bind_system_call(struct symbol *symbol) {
  static const __typeof__(symbol->system_call) calls[] = {system_vprintf, system_malloc,
                                                          system_free, system_assertfail};
  int which = position_in("vprintf malloc free __assertfail", symbol->as.name);
  if (which >= 0 && symbol->is_function)
    symbol->system_call = calls[which];
  return symbol->system_call;
}
