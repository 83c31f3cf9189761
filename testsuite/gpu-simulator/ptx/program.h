// PTX modules, and the program that linking them makes. Function bodies and initialisers stay as
// text: decode/ reads a body when it is first called.
#pragma once

#include "ptx/names.h"

enum {
  ARCHITECTURE = 80,
  MAX_STATIC_SHARED = 48 << 10,
  MAX_PARAMETER_BYTES = 4096,
};

// In the order of SPACE_NAMES.
enum space { GENERIC = -1, GLOBAL, CONST, SHARED, LOCAL, PARAM, REG };
#define SPACE_NAMES ".global .const .shared .local .param .reg"

enum linkage { INTERNAL = -1, EXTERN, VISIBLE, WEAK, COMMON };

struct declaration {
  struct text name;
  enum space space;
  struct type type;
  // Elements of a vector; and the N of `%r<N>`, or 0.
  int vector, range;
  // The size of `a[]` is 0.
  uint64_t size, align;
  bool managed;
};

struct warp;
typedef LIST(struct declaration) declarations;
typedef LIST(struct symbol *) symbols;

// A function, or a variable that is not a thread's own.
struct symbol {
  struct declaration as;
  struct module *module;
  enum linkage linkage;
  bool is_function, is_entry, defined;
  // The body or the initialiser, if its token is not END; and the symbols that this names.
  struct lexer content;
  symbols uses;
  // The function that `.alias` makes this another name for.
  struct symbol *aliasee;
  // What the name means after linking; NULL if that is nothing.
  struct symbol *definition;
  // In the variable's own space, or the value of a pointer to the function.
  uint64_t address;

  declarations parameters, results;
  // Variables in the body that are not a thread's own.
  symbols statics;
  bool calls_indirectly;
  // From .maxntid and .reqntid; 0 if not given.
  uint32_t max_threads[3], required_threads[3];
  struct code *code;
  uint64_t (*system_call)(struct warp *, int lane, const uint64_t *arguments);

  // For an entry: the static .shared variables that it can reach, and their size.
  symbols shared;
  uint64_t shared_bytes;
  bool can_call_malloc;
  const struct symbol *visited_for;
};

struct module {
  char *name, *text;
  struct program *program;
  struct names names;
};

struct program {
  LIST(struct module *) modules;
  symbols symbols;
  struct names exported;
  // Every .shared variable has an address of its own. Dynamic shared memory follows them all.
  uint64_t dynamic_shared_address;
  char errors[4096];
};

// declaration.c
// Reads what is between a state space and a name.
struct declaration read_specifiers(struct lexer *, enum space);
// Reads a name and any dimensions.
struct declaration read_declarator(struct lexer *, struct declaration specifiers);
// GENERIC, and nothing is consumed, if the token is no state space.
enum space read_space(struct lexer *);
// Where parameter `index` of a kernel starts; or, for the index past the last, where they end.
uint64_t parameter_offset(const struct symbol *entry, size_t index);

// module.c
// These return false after adding to `errors`.
bool add_module(struct program *, const char *name, const char *text, size_t size);
PRINTF_LIKE(2) bool add_error(struct program *, const char *format, ...);

// link.c
bool link_program(struct program *);
// The definition of an exported name, or else of the first module's own that has it.
struct symbol *find_definition(const struct program *, const char *name);
void free_program(struct program *);

// initialiser.c
// Fills zeroed `bytes`, once every symbol has its address.
bool initialise_variable(const struct symbol *, char *bytes);

// Linking binds these names to the simulator's own functions: see instructions/system-calls.c.
bool bind_system_call(struct symbol *);

// The top byte of a generic address says which window it is in; 0 is for global memory.
enum window { GLOBAL_WINDOW, SHARED_WINDOW, LOCAL_WINDOW, PARAM_WINDOW, CODE_WINDOW };

static inline uint64_t window_base(enum window window) {
  return (uint64_t)window << 56;
}

static inline enum window window_for(enum space space) {
  return space < SHARED ? GLOBAL_WINDOW : SHARED_WINDOW + (space - SHARED);
}
