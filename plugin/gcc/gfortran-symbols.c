// SPDX-License-Identifier: GPL-3.0-or-later
// Asks gfortran's symbol table about derived types, through the functions that f951 exports.
//
// The front end's header is not installed, and its large structures change with each release. So
// they stay opaque here, but for leading members. The few others that no function returns are
// located at run time, in objects that the front end is made to build with known contents.
#include "gcc/bridge.h"

#include "debug.h"
#include "gcc/gfortran.h"

struct gfc_code;
struct locus {
  void *character, *line;
};
struct gfc_namespace {
  struct gfc_symtree *symbols;
};
struct gfc_symbol {
  const char *name, *module;
  locus declared_at; // Its gfc_typespec follows, and then its symbol_attribute.
};
struct symbol_attribute {
  unsigned bits[32]; // More than it has.
};
struct gfc_formal_arglist {
  gfc_symbol *symbol;
};
struct gfc_symtree {
  int priority;
  gfc_symtree *left, *right;
  const char *name;
};
struct gfc_expr {
  int form;
};
struct gfc_typespec {
  int type, kind;
  gfc_symbol *derived;
  void *zeroed[16]; // More than the rest of it.
};
struct gfc_tbp_generic {
  gfc_symtree *binding;
  struct gfc_typebound_proc *specific;
  gfc_tbp_generic *next;
};
struct gfc_typebound_proc {
  locus where;
  union {
    gfc_symtree *procedure;
    gfc_tbp_generic *specifics;
  };
};
struct gfc_finalizer {
  gfc_finalizer *next;
  locus where;
  gfc_symbol *unresolved;
  gfc_symtree *procedure;
};
enum sym_intent { INTENT_OUT = 2, INTENT_INOUT = 3 };
enum gfc_intrinsic_op { INTRINSIC_ASSIGN = 26 };
enum { BT_DERIVED = 5 }; // Part of libgfortran's ABI.

// Weak, for the plugin to load in the other front ends.
#define F951 extern __attribute__((weak, visibility("default")))
F951 gfc_namespace *gfc_current_ns;
F951 gfc_symbol *gfc_new_block;
F951 gfc_namespace *gfc_build_block_ns(gfc_namespace *parent);
F951 void gfc_traverse_ns(gfc_namespace *, void (*)(gfc_symbol *));
F951 int gfc_code_walker(gfc_code **, int (*)(gfc_code **, int *, void *),
                         int (*)(gfc_expr **, int *, void *), void *);
F951 int gfc_dummy_code_callback(gfc_code **, int *, void *);
F951 gfc_expr *gfc_get_variable_expr(gfc_symtree *);
F951 gfc_symbol *gfc_find_dt_in_generic(gfc_symbol *);
F951 gfc_symbol *gfc_get_derived_super_type(gfc_symbol *);
F951 gfc_symbol *gfc_find_derived_vtab(gfc_symbol *);
F951 tree gfc_get_derived_type(gfc_symbol *, int corank);
F951 tree gfc_get_symbol_decl(gfc_symbol *);
F951 gfc_expr *gfc_default_initializer(gfc_typespec *);
F951 tree gfc_conv_initializer(gfc_expr *, gfc_typespec *, tree type, bool, bool, bool);
F951 gfc_typespec *gfc_get_default_type(const char *name, gfc_namespace *);
F951 gfc_formal_arglist *gfc_sym_get_dummy_args(gfc_symbol *);
F951 bool gfc_add_intent(symbol_attribute *, sym_intent, locus *);
F951 bool gfc_elemental(gfc_symbol *); // An int of 0 or 1 in older releases.
F951 const char *gfc_op2string(gfc_intrinsic_op);
F951 gfc_symtree *gfc_find_typebound_proc(gfc_symbol *, bool *, const char *, bool, locus *);
F951 gfc_typebound_proc *gfc_find_typebound_intrinsic_op(gfc_symbol *, bool *, gfc_intrinsic_op,
                                                         bool, locus *);

// Members, counted in words.
static struct {
  unsigned first_contained, next_sibling, code; // Of a namespace.
  unsigned finalizers;                          // Of the namespace of a type's bindings.
  unsigned content;                             // Of a symtree: its symbol or binding.
  unsigned scope, bindings, attributes;         // Of a symbol.
  unsigned symtree;                             // Of an expression.
  int variable_form;
} layout;

#define MEMBER(type, object, name) (((type **)(object))[layout.name])

static unsigned word_holding(const void *object, const void *value) {
  unsigned word = 0;
  while (((const void *const *)object)[word] != value)
    word++;
  return word;
}

static vec<gfc_symbol *> listed;

static void list_symbol(gfc_symbol *symbol) {
  listed.safe_push(symbol);
}

static const vec<gfc_symbol *> &symbols_in(gfc_namespace *scope) {
  listed.truncate(0);
  gfc_traverse_ns(scope, list_symbol);
  return listed;
}

// A symbol's dummy arguments come before their namespace and that of its bindings. To find them,
// this asks for those of a symbol whose every word points to itself.
static void locate_bindings(void) {
  void *symbol[128];
  for (void *&word : symbol)
    word = &word;
  layout.bindings = word_holding(symbol, gfc_sym_get_dummy_args((gfc_symbol *)symbol)) + 2;
}

// A namespace has its finalizers, then a flag for each letter, then each letter's implicit type.
static void locate_by_implicit_types(gfc_namespace *scope) {
  void **a = (void **)gfc_get_default_type("a", scope);
  void **b = (void **)gfc_get_default_type("b", scope);
  layout.finalizers = a - (void **)scope - 26 * sizeof(int) / sizeof(void *) - 1;
  layout.attributes = sizeof(gfc_symbol) / sizeof(void *) + (b - a);
}

// The namespace of an unnamed BLOCK starts with one symbol, which stands for the block.
static void locate_members(void) {
  gfc_symbol *block_name = gfc_new_block;
  gfc_new_block = NULL;
  gfc_namespace *probe = gfc_build_block_ns(gfc_current_ns);
  gfc_new_block = block_name;
  gfc_symbol *symbol = symbols_in(probe)[0];
  gcc_assert(strcmp(probe->symbols->name, symbol->name) == 0);
  gcc_assert(strcmp(gfc_op2string(INTRINSIC_ASSIGN), "=") == 0);
  layout.first_contained = word_holding(probe, gfc_current_ns) + 1;
  layout.next_sibling = layout.first_contained + 1;
  layout.code = word_holding(probe, symbol) + 1;
  layout.content = word_holding(probe->symbols, symbol);
  layout.scope = word_holding(symbol, probe);
  gfc_expr *variable = gfc_get_variable_expr(probe->symbols);
  layout.symtree = word_holding(variable, probe->symbols);
  layout.variable_form = variable->form;
  locate_bindings();
  locate_by_implicit_types(probe);
}

static gfc_symbol *find_in_scope(gfc_namespace *scope, tree record) {
  for (gfc_symbol *symbol : symbols_in(scope))
    if (strcmp(record_name(record), symbol->name) == 0 &&
        gfc_find_dt_in_generic(symbol) == symbol &&
        TYPE_MAIN_VARIANT(gfc_get_derived_type(symbol, 0)) == record)
      return symbol;
  return NULL;
}

struct type_search {
  tree record;
  gfc_symbol *found;
  hash_set<gfc_namespace *> searched;
};

static bool search_scope(type_search *search, gfc_namespace *scope) {
  if (!search->found && scope && !search->searched.add(scope))
    search->found = find_in_scope(scope, search->record);
  return search->found;
}

// Only its variables lead to the namespace of a BLOCK.
static int search_scope_of_variable(gfc_expr **expr, int *, void *search) {
  gfc_symtree *name =
      (*expr)->form == layout.variable_form ? MEMBER(gfc_symtree, *expr, symtree) : NULL;
  gfc_symbol *symbol = name ? MEMBER(gfc_symbol, name, content) : NULL;
  if (symbol)
    search_scope((type_search *)search, MEMBER(gfc_namespace, symbol, scope));
  return 0;
}

static void search_unit(type_search *search, gfc_namespace *unit, bool in_blocks) {
  if (!search_scope(search, unit) && in_blocks)
    gfc_code_walker(&MEMBER(gfc_code, unit, code), gfc_dummy_code_callback,
                    search_scope_of_variable, search);
  for (gfc_namespace *inner = MEMBER(gfc_namespace, unit, first_contained); inner;
       inner = MEMBER(gfc_namespace, inner, next_sibling))
    search_unit(search, inner, in_blocks);
}

gfc_symbol *find_type_symbol(tree record) {
  if (!layout.code)
    locate_members();
  type_search search;
  search.record = record;
  search.found = NULL;
  search_unit(&search, gfc_current_ns, false);
  search_unit(&search, gfc_current_ns, true);
  return search.found;
}

tree default_initializer(gfc_symbol *derived, tree record) {
  gfc_typespec type = {BT_DERIVED, 0, derived, {}};
  gfc_expr *value = gfc_default_initializer(&type);
  return value ? gfc_conv_initializer(value, &type, record, false, false, false) : NULL_TREE;
}

bool is_extension(gfc_symbol *derived) {
  return gfc_get_derived_super_type(derived);
}

void list_final_subroutines(gfc_symbol *derived, vec<final_subroutine> *finals) {
  gfc_namespace *bindings = MEMBER(gfc_namespace, derived, bindings);
  for (gfc_finalizer *f = bindings ? MEMBER(gfc_finalizer, bindings, finalizers) : NULL; f;
       f = f->next) {
    gfc_symbol *procedure = MEMBER(gfc_symbol, f->procedure, content);
    finals->safe_push({gfc_get_symbol_decl(procedure), gfc_elemental(procedure)});
  }
}

// INTENT_INOUT sets all the bits that hold an intent.
static bool is_intent_out(gfc_symbol *dummy) {
  symbol_attribute mask = {}, out = {};
  gfc_add_intent(&mask, INTENT_INOUT, NULL);
  gfc_add_intent(&out, INTENT_OUT, NULL);
  const unsigned *bits = (const unsigned *)&MEMBER(void, dummy, attributes);
  for (unsigned i = 0; i < ARRAY_SIZE(mask.bits); i++)
    if (mask.bits[i] && (bits[i] & mask.bits[i]) != out.bits[i])
      return false;
  return true;
}

// The generic binding of an extension adds to its parent's, and may override the specific ones.
void list_assignment_bindings(gfc_symbol *derived, vec<assignment_binding> *bindings) {
  for (gfc_symbol *type = derived; type; type = gfc_get_derived_super_type(type)) {
    gfc_typebound_proc *generic =
        gfc_find_typebound_intrinsic_op(type, NULL, INTRINSIC_ASSIGN, true, NULL);
    for (gfc_tbp_generic *g = generic ? generic->specifics : NULL; g; g = g->next) {
      gfc_symtree *binding = gfc_find_typebound_proc(derived, NULL, g->binding->name, true, NULL);
      gfc_symtree *name = MEMBER(gfc_typebound_proc, binding, content)->procedure;
      gfc_symbol *procedure = MEMBER(gfc_symbol, name, content);
      bindings->safe_push({get_identifier(binding->name), gfc_get_symbol_decl(procedure),
                           gfc_elemental(procedure),
                           is_intent_out(gfc_sym_get_dummy_args(procedure)->symbol)});
    }
  }
}

// A vtab that is made only now would name procedures that are never translated. That happens to a
// local extension which is never polymorphic, and so cannot be told from its parent.
tree vtab_of(gfc_symbol *derived) {
  gfc_namespace *contained = MEMBER(gfc_namespace, gfc_current_ns, first_contained);
  gfc_symbol *vtab = gfc_find_derived_vtab(derived);
  gfc_symbol *parent = gfc_get_derived_super_type(derived);
  bool is_new = contained != MEMBER(gfc_namespace, gfc_current_ns, first_contained);
  return is_new && parent ? vtab_of(parent) : gfc_get_symbol_decl(vtab);
}

// gfortran raises no plugin events, but the call graph tells the debug hooks of each function.
static const gcc_debug_hooks *real_debug_hooks;
static void (*front_end_parse_file)(void);
static void (*on_procedure)(tree);

static void finish_procedure(tree procedure) {
  real_debug_hooks->deferred_inline_function(procedure);
  if (gfc_current_ns && !seen_error())
    on_procedure(procedure);
}

static void parse_file(void) {
  real_debug_hooks = debug_hooks;
  gcc_debug_hooks watching = *debug_hooks;
  watching.deferred_inline_function = finish_procedure;
  debug_hooks = &watching;
  front_end_parse_file();
  debug_hooks = real_debug_hooks;
}

void after_each_procedure(void (*callback)(tree)) {
  on_procedure = callback;
  front_end_parse_file = lang_hooks.parse_file;
  lang_hooks.parse_file = parse_file;
}
