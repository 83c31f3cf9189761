// SPDX-License-Identifier: GPL-3.0-or-later
// Declares the routines and constants of library.def where a program uses omp_lib or omp_lib.h and
// names one of them. A file that declares the name itself keeps its own.
#include "gcc/bridge.h"

#include "fortran-front/rewrite.h"

enum entity_kind { NAMED_CONSTANT, C_ROUTINE, FORTRAN_ROUTINE, ALIASED_ROUTINE };

#define DEVICES " dst_device_num:int src_device_num:int"
#define COPY "dst:ptr src:ptr length:size dst_offset:size src_offset:size" DEVICES
#define RECTANGLE                                                                                  \
  "dst:ptr src:ptr element_size:size num_dims:int volume:sizes dst_offsets:sizes "                 \
  "src_offsets:sizes dst_dimensions:sizes src_dimensions:sizes" DEVICES
#define ON_ONE "dev:int_in memspace:handle_in"
#define ON_SOME "ndevs:int_in devs:ints_in memspace:handle_in"
#define PROPERTY "interop:handle property_id:int"
#define DEPENDENCES " depobj_count:int depobj_list:dependences"
#define CONSTANT(release, name, type, value) {release, NAMED_CONSTANT, #name, type, #value},
#define ROUTINE(release, name, result, arguments) {release, C_ROUTINE, #name, result, arguments},
#define TWIN(release, name, result, arguments) {release, FORTRAN_ROUTINE, #name, result, arguments},
#define ALIAS(release, name, result, symbol) {release, ALIASED_ROUTINE, #name, result, #symbol},
static const struct library_entity {
  int release;
  entity_kind kind;
  const char *name, *type, *details;
} entities[] = {
#include "fortran-front/library.def"
};

// The kinds are those of a 64-bit target.
static const struct library_type {
  const char *name, *type, *as_argument;
} types[] = {
    {"int", "integer(4)", "value"},
    {"int_in", "integer(4)", "intent(in)"},
    {"ints_in", "integer(4)", "intent(in), dimension(*)"},
    {"outcome", "integer(c_int)", "optional, intent(out)"},
    {"logical", "logical(4)", "value"},
    {"logical_in", "logical(4)", "intent(in)"},
    {"handle", "integer(8)", "value"},
    {"handle_in", "integer(8)", "intent(in)"},
    {"handle_out", "integer(8)", "intent(out)"},
    {"ptr", "type(c_ptr)", "value"},
    {"ptr_in", "type(c_ptr)", "intent(in)"},
    {"procedure", "procedure()", ""},
    {"size_in", "integer(c_size_t)", "intent(in)"},
    {"size", "integer(c_size_t)", "value"},
    {"sizes", "integer(c_size_t)", "intent(in), dimension(*)"},
    {"dependences", "integer(c_int128_t)", "optional, dimension(*)"},
    {"text", "character(:), pointer", ""},
    {"text_in", "character(*)", "intent(in)"},
};

// ---- Declaring ----

static const library_type *type_called(phrase name) {
  for (const library_type &row : types)
    if (reads(name, row.name))
      return &row;
  gcc_unreachable();
}

static const char *c_type(const library_type *row) {
  return strcmp(row->name, "int") == 0      ? "integer(c_int)"
         : strcmp(row->name, "handle") == 0 ? "integer(c_intptr_t)"
                                            : row->type;
}

static void add_interface(pen *p, const library_entity *e) {
  auto_vec<phrase, 16> arguments;
  if (*e->details && e->kind != ALIASED_ROUTINE)
    split_at(compose(e->details), ' ', &arguments);
  phrase names = {};
  for (phrase argument : arguments)
    names = with_item(names, take_name(&argument));
  const char *sort = *e->type ? "function" : "subroutine";
  add_statement(p, compose("interface"));
  phrase binding = compose(e->kind == ALIASED_ROUTINE ? "bind(c, name='%s')"
                           : e->kind == C_ROUTINE     ? "bind(c)"
                                                      : "",
                           e->details);
  add_statement(p, compose("%s %s(%p) %p", sort, e->name, names, binding));
  add_statement(p, compose("use, intrinsic :: iso_c_binding"));
  if (*e->type)
    add_statement(p, compose("%s :: %s", c_type(type_called(compose(e->type))), e->name));
  for (phrase argument : arguments) {
    phrase name = take_name(&argument);
    take(&argument, ":");
    const library_type *type = type_called(argument);
    add_statement(p, compose("%s%s %s :: %p", c_type(type), *type->as_argument ? "," : "",
                             type->as_argument, name));
  }
  add_statement(p, compose("end %s", sort));
  add_statement(p, compose("end interface"));
}

static void declare_constant(pen *p, const library_entity *e, phrase name) {
  add_statement(p, compose("%s, parameter :: %p = %s", type_called(compose(e->type))->type, name,
                           e->details));
}

static void declare(pen *p, const library_entity *e) {
  if (e->kind == NAMED_CONSTANT)
    declare_constant(p, e, compose("%s", e->name));
  else
    add_interface(p, e);
}

// ---- Statements of the specification part ----

static bool uses_omp_lib(const statement *s, use_statement *use) {
  return parse_use(s, use) && is_one_of(use->module, {"omp_lib", "omp_lib_kinds"});
}

// It uses omp_lib, or a module of this file that takes all of that and keeps nothing private by
// default.
static bool reaches_omp_lib(const statement *s, use_statement *use) {
  if (!parse_use(s, use))
    return false;
  if (uses_omp_lib(s, use))
    return true;
  const statement *user = s;
  bool is_passed_on = false;
  for (s = find_module(s, use->module); s && (s = following(s)) != user && is_specification(s);) {
    use_statement inner;
    if (reads(s->text, "private"))
      return false;
    is_passed_on |= reaches_omp_lib(s, &inner) && !inner.has_only;
  }
  return is_passed_on;
}

static bool is_from_header(const statement *s) {
  return s && s->first_line &&
         strcmp(lbasename(LOCATION_FILE(s->home->location)), "omp_lib.h") == 0;
}

static bool is_last_of_header(const statement *s) {
  do
    s = following(s);
  while (s && !s->first_line);
  return !is_from_header(s);
}

// Fixed form needs no blank between a keyword and a name.
static phrase find_name(phrase p, const char *name) {
  phrase found = find_word(p, name);
  for (; !found.first && is_fixed_form() && p.first != p.end && p.first->value != '_'; p.first++)
    if (ISALPHA(p.first->value) && find_word(p, name).first == p.first)
      found = find_word(p, name);
  return found;
}

// With implicit typing, that is all the declaration that a variable or a statement function needs.
static bool gives_value(const statement *s, phrase before, phrase rest) {
  if (take(&before, "if"))
    take_group(&before);
  if (take(&before, "read") && !is_assignment(s))
    return has_closed_brackets(before) && !find_separator(before, '=');
  take_group(&rest);
  return starts_with(rest, "=") && !starts_with(rest, "==") &&
         (has_closed_brackets(before) || starts_with(rest, "=>") ||
          starts_with(before, "parameter"));
}

static bool declares(const statement *s, const char *name) {
  use_statement use;
  phrase found = s->is_directive || !s->first_line ? phrase{} : find_name(s->text, name);
  if (!found.first)
    return false;
  phrase before = trimmed({s->text.first, found.first}), rest = {found.end, s->text.end};
  if (parse_use(s, &use))
    return !reaches_omp_lib(s, &use) || starts_with(rest, "=>");
  if (!is_blank(before) && before.end[-1].value == '%')
    return false;
  if (find_word(before, "function").first || find_word(before, "subroutine").first ||
      reads_one_of(before, {"interface", "module", "program"}) || gives_value(s, before, rest) ||
      (is_blank(before) && starts_with(rest, ":")))
    return true;
  auto_vec<phrase, 4> items;
  split_at(before, ',', &items);
  bool is_entity = !find_separator(items.last(), '=') && has_closed_brackets(before);
  return is_statement_of(s, {"entry", "equivalence"}) ||
         (is_statement_of(s, {"data"}) && !find_separator(before, '/')) ||
         (is_entity &&
          is_statement_of(s, {"integer", "logical", "real", "double", "complex", "character",
                              "type", "class", "enumerator", "external", "procedure", "common",
                              "dimension", "save", "namelist"}));
}

static bool is_declared_in_file(const statement *list, const char *name) {
  for (const statement *s = following(list); s; s = following(s))
    if (declares(s, name))
      return true;
  return false;
}

// ---- Scopes ----

// The last statement that must come before a declaration.
static statement *end_of_preamble(statement *s) {
  statement *last = s;
  while ((s = following(s)) &&
         (s->is_directive || is_statement_of(s, {"use", "import", "implicit", "parameter ("})))
    if (is_statement_of(s, {"use", "import", "implicit"}))
      last = s;
  return last;
}

static statement *start_of_preamble(statement *s) {
  while (preceding(s) && is_statement_of(preceding(s), {"use", "import", "implicit"}))
    s = preceding(s);
  return s;
}

static bool is_mentioned_in_scope(const statement *s, const char *name) {
  for (const statement *end = end_of_scope(s); (s = following(s)) != end;)
    if (find_word(s->text, name).first && (s->first_line || s->is_directive))
      return true;
  return false;
}

// Returns whether the name was in the list, and adds the new names that it has there.
static bool remove_from_list(statement *s, const use_statement *use, const char *name,
                             vec<phrase> *new_names) {
  auto_vec<phrase, 8> items;
  phrase list = use->items, others = {};
  if (!use->has_only && !take(&list, ","))
    return false;
  split_at(list, ',', &items);
  bool is_listed = false, is_changed = false;
  for (phrase item : items) {
    phrase rest = item, new_name = take_name(&rest);
    bool is_renamed = take(&rest, "=>") && reads(rest, name);
    if (is_renamed)
      new_names->safe_push(new_name);
    else if (!reads(item, name))
      others = with_item(others, item);
    is_listed |= reads(item, name);
    is_changed |= is_listed || is_renamed;
  }
  if (is_changed)
    set_text(s, compose(use->has_only || !others.first ? "%p %p" : "%p, %p",
                        phrase{s->text.first, use->items.first}, others));
  return is_listed;
}

static bool has_access_statement(const statement *s, const char *name) {
  for (const statement *end = end_of_scope(s); (s = following(s)) != end;)
    if (is_statement_of(s, {"public", "private"}) && find_word(s->text, name).first)
      return true;
  return false;
}

// If so, a module before `s` passes the name on itself.
static bool is_made_public(const statement *s, const char *name) {
  while ((s = preceding(s)))
    if (is_statement_of(s, {"public"}) && find_word(s->text, name).first)
      return true;
  return false;
}

// A module keeps it private, or it would clash with the one that a user of both modules gets.
static void declare_in_scope(statement *s, const library_entity *e) {
  pen p = {is_from_header(s) ? s : end_of_preamble(s), s->home};
  declare(&p, e);
  const statement *start = s;
  while (is_from_header(preceding(start)))
    start = preceding(start);
  start = preceding(start_of_preamble(const_cast<statement *>(start)));
  if (start && starts_module(start) && !has_access_statement(start, e->name))
    add_statement(&p, compose("private :: %s", e->name));
}

// A routine gets its new name from a generic interface.
static void declare_new_name(statement *s, const library_entity *e, phrase name) {
  pen p = {end_of_preamble(s), s->home};
  if (e->kind == NAMED_CONSTANT)
    return declare_constant(&p, e, name);
  add_statement(&p, compose("interface %p", name));
  add_statement(&p, compose("procedure %s", e->name));
  add_statement(&p, compose("end interface"));
}

// The type before `function` sees what the function uses, but not what it declares.
static void substitute_in_header(statement *s, const library_entity *e) {
  statement *header = preceding(start_of_preamble(s));
  phrase name, arguments;
  if (e->kind == NAMED_CONSTANT && header && parse_procedure_header(header, &name, &arguments) &&
      find_word(header->text, e->name).first)
    set_text(header, substituted(header->text, compose("%s", e->name), compose("%s", e->details)));
}

static void declare_everywhere(statement *list, const library_entity *e) {
  const statement *done = NULL; // The preamble that has it.
  for (statement *s = following(list); s; s = following(s)) {
    use_statement use;
    auto_vec<phrase, 2> new_names;
    bool reaches =
        uses_omp_lib(s, &use) || (reaches_omp_lib(s, &use) && !is_made_public(s, e->name));
    bool takes_all = is_from_header(s) ? is_last_of_header(s) : reaches && !use.has_only;
    bool is_listed = reaches && remove_from_list(s, &use, e->name, &new_names);
    if (is_listed || (reaches && takes_all))
      substitute_in_header(s, e);
    bool is_needed =
        is_listed || !new_names.is_empty() ||
        (takes_all && is_mentioned_in_scope(s, e->name) && !may_see_unseen_name(s, e->name));
    if (is_needed && done != start_of_preamble(s)) {
      done = start_of_preamble(s);
      declare_in_scope(s, e);
    }
    for (phrase name : new_names)
      declare_new_name(s, e, name);
  }
}

// ---- The file ----

static bool is_mentioned[ARRAY_SIZE(entities)];

static bool note_mention(const unsigned *text) {
  bool is_found = false;
  for (unsigned i = 0; i < ARRAY_SIZE(entities); i++) {
    const char *name = entities[i].name;
    unsigned length = 0;
    while (name[length] && TOLOWER(text[length]) == name[length])
      length++;
    if (!name[length] && !ISIDNUM(text[length]) && entities[i].release > GFORTRAN_RELEASE)
      is_found = is_mentioned[i] = true;
  }
  return is_found;
}

bool mentions_newer_routines(void) {
  bool is_found = false;
  for (const source_line *line = first_source_line(); line; line = line->next)
    for (const unsigned *c = line->text; *c; c++)
      if ((c[0] | ' ') == 'o' && (c[1] | ' ') == 'm' && (c[2] | ' ') == 'p')
        is_found |= note_mention(c);
  return is_found;
}

void declare_newer_routines(statement *list) {
  for (unsigned i = 0; i < ARRAY_SIZE(entities); i++)
    if (is_mentioned[i] && !is_declared_in_file(list, entities[i].name))
      declare_everywhere(list, &entities[i]);
}
