// Turns the text of a function's body into instructions. The files of instructions/ each list the
// forms that they know, and read their operands with the functions here.
#pragma once

#include "machine/machine.h"

// What a name means in a body.
struct binding {
  struct declaration as;
  enum { IN_ROWS, IN_LOCAL, IN_KERNEL_PARAMETERS, A_SYMBOL, BRANCH_TARGETS } kind;
  // A register gets its rows when it is first used. A .param variable is kept in rows too.
  operand first_row;
  uint64_t offset;
  struct symbol *symbol;
  struct lexer targets;
};

struct label {
  struct text name;
  uint32_t scope, instruction;
};

struct scope {
  uint32_t parent;
  size_t outer_names;
};

struct decoder {
  struct lexer lexer;
  struct symbol *function;
  struct code *code;
  struct names names;
  LIST(void *) owned;
  LIST(struct scope) scopes;
  uint32_t scope;
  LIST(struct label) labels, branches;
  LIST(uint64_t) constants;
  // The rows of .reg variables.
  LIST(operand) registers;

  // The instruction being read, and the modifiers that nothing has yet taken.
  struct instruction in;
  const struct form *form;
  struct text opcode, modifiers[12];
  int modifier_count;
};

// The types that a form's first type may be.
enum {
  NO_TYPE = 1,
  INTEGERS = 2,
  PRED = 4,
  F16 = 8,
  F32 = 16,
  F64 = 32,
  FLOATS = F32 | F64,
  NUMBERS = INTEGERS | FLOATS,
};

struct form {
  const char *opcode;
  // One that the instruction must have, or NULL. The first form that fits is used.
  const char *modifier;
  int types;
  // Fills in the instruction, which starts with `run` and its types.
  void (*decode)(struct decoder *);
  operation *run;
  int sources;
};

// Each ends with a null opcode.
extern const struct form integer_forms[], bit_forms[], floating_forms[], comparison_forms[],
    conversion_forms[], move_forms[], memory_forms[], atomic_forms[], control_forms[],
    collective_forms[], barrier_forms[];

// mnemonic.c
void decode_instruction(struct decoder *);
bool take(struct decoder *, const char *modifier);
// The position in the list of the modifier that it took, or -1.
int take_one_of(struct decoder *, const char *list);
_Noreturn void reject_unknown(struct decoder *);

// operands.c. Those that read also consume a comma.
operand new_rows(struct decoder *, uint32_t count);
operand constant(struct decoder *, uint64_t value);
// Adds an unguarded instruction before the one being read. Returns its destination.
operand emit_helper(struct decoder *, struct instruction);
operand emit_sum(struct decoder *, operand, uint64_t addend);
struct binding *peek_binding(struct decoder *);
operand rows_of(struct decoder *, struct binding *);
operand read_source(struct decoder *, struct type);
operand read_destination(struct decoder *);
// Reads `d` or `d|p`.
void read_destination_pair(struct decoder *);
// Reads `{a, b}`, a vector register or a scalar. Returns the number of elements.
int read_vector(struct decoder *, struct type, bool written, operand elements[4]);
// Reads `[a + n]` as the first source and the offset.
void read_address(struct decoder *);
// A destination, and the form's number of sources.
void decode_plain(struct decoder *);

// body.c
void branch_to(struct decoder *, struct text label);

// flow.c
void analyse_flow(struct decoder *);

// instructions/special.c. Returns SINK, and consumes nothing, if the name is no special register.
operand read_special_register(struct decoder *);

// instructions/floating.c. Takes .rn, .ftz, .sat and the like, and makes `run` obey them.
void take_floating_modifiers(struct decoder *);

// instructions/memory.c. Takes a state space, and the orderings and scopes, which all hold anyway.
// Returns whether the access is a strong one, which another thread's may race with.
bool take_memory_modifiers(struct decoder *);

// Operations that serve as helpers.
operation run_add, run_move, run_not_predicate, run_select, run_store, run_return, run_stop,
    run_compare_integers;
// The relations that a comparison's mode accepts.
enum { LESS = 1, EQUAL = 2, GREATER = 4, UNORDERED = 8 };

#define U32 ((struct type){UNSIGNED, 32})
#define U64 ((struct type){UNSIGNED, 64})
#define PREDICATE_TYPE ((struct type){PREDICATE, 1})
#define UNUSED __attribute__((unused))

// These define an operation by its result in one lane, from the sources a, b, c and d. The first
// computes every lane, so that it vectorises; the second is for what is slow or could trap.
#define LANEWISE(name, result)                                                                     \
  DEFINE_OPERATION(name, for (uint64_t lane = 0; lane < WARP_SIZE; lane++), result)
#define LANE_BY_LANE(name, result) DEFINE_OPERATION(name, FOR_EACH_LANE (lane, lanes), result)

#define DEFINE_OPERATION(name, loop, result)                                                       \
  void name(struct warp *warp, const struct instruction *in, uint32_t lanes) {                     \
    UNUSED struct type type = in->type, from = in->from;                                           \
    row results;                                                                                   \
    loop {                                                                                         \
      UNUSED uint64_t a = row_of(warp, in->source[0])[lane],                                       \
                      b = row_of(warp, in->source[1])[lane],                                       \
                      c = row_of(warp, in->source[2])[lane],                                       \
                      d = row_of(warp, in->source[3])[lane];                                       \
      results[lane] = (result);                                                                    \
    }                                                                                              \
    write_row(row_of(warp, in->destination[0]), results, lanes);                                   \
  }                                                                                                \
  _Static_assert(true, "a semicolon follows")
