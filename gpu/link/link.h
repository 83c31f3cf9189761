// SPDX-License-Identifier: GPL-3.0-or-later
// The linker for native GPU code, which stands in for GCC's mkoffload. docs/gpu-design.md has the
// whole picture.
//
// GCC's offload compiler turns the objects' bytecode and the device's runtime into one file of PTX.
// The linker adds what that needs from the libraries, drops what no kernel reaches, gives each
// frame its kind of memory, and makes each region a kernel. It runs once and exits, so frees
// nothing.
#ifndef OMP_LITE_GPU_LINK_H
#define OMP_LITE_GPU_LINK_H

#include <stdbool.h>
#include <stdio.h>

#include "gpu_image.h"

// ---- support.c ----

struct list {
  void **items; // With a null after the last, once there is one.
  size_t count;
};

#define FOR_EACH(type, item, list)                                                                 \
  for (size_t item##_at = 0, item##_more = 1; item##_more && item##_at < (list).count;             \
       item##_at++, item##_more = !item##_more)                                                    \
    for (type item = (list).items[item##_at]; item##_more; item##_more = 0)

void append(struct list *list, const void *item);
void *zeroed(size_t size);
__attribute__((format(printf, 1, 2))) char *format(const char *pattern, ...);
__attribute__((format(printf, 1, 2))) _Noreturn void fail(const char *pattern, ...);
bool starts_with(const char *text, const char *prefix);
// With each `old` in it replaced.
char *replaced(const char *text, const char *old, const char *new);
// A null follows the bytes. `size` may be null.
char *read_file(const char *path, size_t *size);
// A file that is deleted at exit.
char *scratch_file(const char *suffix);
// `output` and `errors` name files, and may be null.
bool succeeds(const struct list *command, const char *output, const char *errors);
// Exits if the command fails, which has then said why.
void run(const struct list *command, const char *output);

// ---- ptx.c: reading ----

// What a function does, or anything that it reaches.
enum property {
  FORKS = 1 << 0,
  USES_LEAGUE = 1 << 1,
  USES_TEAM = 1 << 2,
  USES_TASKS = 1 << 3,
  USES_LAUNCH = 1 << 4,
  CALLS_INDIRECTLY = 1 << 5,
  RECURSES = 1 << 6,
  USES_STACK = 1 << 7, // The one in device memory.
  LENDS = 1 << 8,      // It gives the other threads of its team the address of a variable.
  ASKS_IF_BARE = 1 << 9,
};

enum frame_home { NO_FRAME, IN_LOCAL_MEMORY, IN_SHARED_MEMORY, ON_DEVICE_STACK };

struct frame {
  enum frame_home home;
  unsigned long size, alignment, outgoing; // The last is for the arguments of variadic calls.
  size_t first_line, end_line;             // Of GCC's prologue.
  bool grows;                              // By alloca.
};

struct symbol {
  const char *name; // It comes first, as the key of a table.
  const char *linked_name;
  struct module *module;
  bool is_function, is_public, is_defined;
  // A function's prototype, or all of a variable. Without the semicolon.
  char *head;
  struct list lines;    // A function's statements, without the braces around them all.
  const char *alias_of; // If so, it has no lines.

  bool is_reached, is_address_taken;
  struct list uses; // The symbols that it names.
  struct gpu_kernel *kernel;
  const char *forked_number;
  unsigned properties;
  unsigned partial_size;
  struct frame frame;
  bool may_see_local_memory;
  bool is_outside_bare;         // A kernel that is not bare reaches it.
  unsigned visit, lowest_visit; // For the walks over `uses`.
  bool is_pending;
};

struct module {
  unsigned number;                // The program's own is 0.
  void *symbols;                  // For tsearch.
  unsigned version, architecture; // 63 for PTX 6.3, and 75 for sm_75.
  struct list files;              // Its .file directives.
  struct list regions, variables; // Their names, in the order of the host's table.
  bool has_other_tables;
};

struct module *read_module(char *text, unsigned number);
struct symbol *find_symbol(const struct module *module, const char *name);
// The comment that the plugin or the runtime has left in a function: what follows its `kind`.
const char *find_mark(const struct symbol *function, const char *kind);

// An instruction's parts. The operands have no spaces.
struct instruction {
  const char *predicate; // Without the @. Null if there is none.
  const char *opcode;
  const char *operands[4];
  unsigned count;
};

// False for a directive, a label, a brace or a comment.
bool read_instruction(const char *line, struct instruction *instruction);
// Splits "[base+offset]".
bool read_address(const char *operand, const char **base, long *offset);
// Returns the next word of `text` that could be a symbol, or null.
const char *next_name(const char *text, const char *from, size_t *length);

// ---- libraries.c ----

void add_library(const char *path);
// Null if no library defines it.
struct symbol *find_in_libraries(const char *name);

// ---- resolve.c ----

struct program {
  struct module *own;
  struct list symbols;   // All that is reached, each variable after those that it names.
  struct list kernels;   // Their functions.
  struct list variables; // Of the host's table.
  const char *obstacle;  // Why it cannot run natively.
};

void resolve(struct program *program);
// A function or variable of the device's runtime that the code around a kernel uses.
struct symbol *runtime_symbol(const struct program *program, const char *name);
// `text`, with the names that its module's symbols have in the program.
char *with_linked_names(const struct module *module, const char *text);

// ---- properties.c ----

void find_properties(struct program *program);
// Appends each symbol that `from` reaches, itself too.
void list_reached(struct symbol *from, struct list *reached);

// ---- bare.c ----

#define IS_BARE "omp_lite_shared_is_bare"

bool is_bare(const struct symbol *function);
void settle_bare_code(struct program *program);

// ---- frames.c ----

#define STACK_POINTERS "omp_lite_stack_pointers"

void choose_frame(struct symbol *function, bool is_recursive);
void place_frame(struct symbol *function);
// Sets a 32-bit register to the thread's number in its block.
char *thread_index_code(const char *result);

// ---- kernels.c ----

struct gpu_kernel *describe_kernel(const struct symbol *function, const char *name);
void make_kernel(struct symbol *function);
// Replaces the addresses that it gives omp_lite_gpu_fork with numbers, where that will do.
void number_forked(struct symbol *function);

// ---- parameters.c, atomics.c, additions.c ----

// Loads straight from the kernel's parameter what it loads through `pointer`, which is `offset`
// bytes into that.
void load_from_parameter(struct symbol *kernel, const char *pointer, long offset);
void guard_atomics(struct symbol *function);
void split_additions(struct symbol *function);

// ---- image.c ----

char *write_module(const struct program *program);
void write_registration(FILE *out, const struct program *program, const char *ptx,
                        unsigned requirements);

#endif
