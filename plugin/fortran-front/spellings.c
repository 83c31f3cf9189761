// SPDX-License-Identifier: GPL-3.0-or-later
// The spellings and dependences of OpenMP 5.1 and 5.2, in the words of earlier versions.
#include "gcc/bridge.h"

#include "fortran-front/rewrite.h"
#include "target/target.h"

// ---- Dependences ----

// Returns the list without omp_all_memory.
static phrase take_all_memory(split_directive *d, phrase kind, phrase list) {
  auto_vec<phrase, 4> items;
  split_at(list, ',', &items);
  phrase others = {};
  pen p = pen_before(d->stmt);
  for (phrase item : items) {
    if (!reads(item, "omp_all_memory"))
      others = with_item(others, item);
    else if (reads_one_of(kind, {"out", "inout"}))
      add_note(&p, make_note(NOTE_CLAUSE, MARK_ALL_MEMORY, location_of_part(d->stmt, item)));
    else
      expected_at(d->stmt, kind, "'out' or 'inout' for 'omp_all_memory'");
  }
  return others;
}

// Returns how many of its items are `inoutset`.
static int respell_depend(split_directive *d, clause_text *c) {
  const letter *colon = find_separator(c->arguments, ':');
  if (!colon)
    return 0;
  auto_vec<phrase, 4> modifiers, items;
  split_at({c->arguments.first, colon}, ',', &modifiers);
  phrase kind = modifiers.last(), list = {colon + 1, c->arguments.end};
  bool is_set = reads(kind, "inoutset");
  if (!is_set && !find_word(list, "omp_all_memory").first)
    return 0;
  list = take_all_memory(d, kind, list);
  phrase iterator = {c->arguments.first, kind.first};
  set_clause(d, c,
             list.first
                 ? compose("depend(%p %p: %p)", iterator, is_set ? compose("inout") : kind, list)
                 : list);
  if (is_set && list.first)
    split_at(list, ',', &items);
  return items.length();
}

static void respell_dependences(split_directive *d) {
  note set = make_note(NOTE_INOUTSET, MARK_INOUTSET, d->location);
  for (unsigned i = 0; i < d->clauses.length(); i++) {
    int count = strcmp(d->clauses[i].name, "depend") == 0 ? respell_depend(d, &d->clauses[i]) : 0;
    if (!count)
      continue;
    clause_text c = d->clauses[i];
    d->clauses.ordered_remove(i);
    d->clauses.safe_insert(0, c);
    store_directive(d);
    set.count += count;
  }
  pen p = pen_before(d->stmt);
  if (set.count)
    add_note(&p, set);
}

static void respell_taskwait(split_directive *d) {
  clause_text *nowait = clause_called(d, "nowait");
  if (!nowait || nowait->arguments.first)
    return;
  pen p = pen_before(d->stmt);
  if (clause_called(d, "depend"))
    add_note(&p, make_note(NOTE_CLAUSE, MARK_NOWAIT, location_of_part(d->stmt, nowait->whole)));
  else
    expected_at(d->stmt, nowait->whole, "a 'depend' clause beside 'nowait'");
  set_clause(d, nowait, {});
}

// Each clause becomes a directive. The note corrects the one that stands for the last iteration.
static void respell_doacross(split_directive *d) {
  if (!clause_called(d, "doacross"))
    return;
  bool is_valid = has_valid_clauses(d, {{"doacross", WITH_ARGUMENTS | REPEATABLE}});
  pen p = pen_before(d->stmt);
  for (const clause_text &c : d->clauses) {
    bool is_previous = reads(c.arguments, "sink : omp_cur_iteration - 1");
    bool is_source = reads_one_of(c.arguments, {"source :", "source : omp_cur_iteration"});
    if (!is_valid || (!is_source && !starts_with(c.arguments, "sink :") &&
                      !expected_at(d->stmt, c.arguments, "'source:' or 'sink:'")))
      break;
    add_note(&p,
             make_note(NOTE_STATEMENT, is_previous ? MARK_PREVIOUS : MARK_DOACROSS, d->location));
    add_directive(&p, compose("ordered depend(%p)",
                              is_source || is_previous ? compose("source") : c.arguments));
  }
  erase_statement(d->stmt);
}

static phrase dependence_object(const split_directive *d) {
  phrase name = d->written_name;
  take(&name, "depobj");
  return take_group(&name);
}

// The directive sets the object to what the parser does know, and a note corrects that.
static void respell_object_kind(split_directive *d) {
  clause_text *c = clause_called(d, "depend") ?: clause_called(d, "update");
  if (!c)
    return;
  phrase item = c->arguments, kind = take_name(&item), object = dependence_object(d);
  bool is_all = take(&item, ":") && reads(item, "omp_all_memory");
  if (is_all && !reads_one_of(kind, {"out", "inout"}))
    expected_at(d->stmt, kind, "'out' or 'inout' for 'omp_all_memory'");
  if (!object.first || !(is_all || reads(kind, "inoutset")))
    return;
  set_clause(d, c,
             strcmp(c->name, "update") == 0 ? compose("update(inout)")
                                            : compose("depend(inout: %p)", is_all ? object : item));
  pen p = {d->stmt, d->stmt->home};
  open_note(&p, make_note(NOTE_STATEMENT, is_all ? MARK_ALL_MEMORY_OBJECT : MARK_INOUTSET_OBJECT,
                          d->location));
  add_address_operand(&p, object);
  close_note(&p);
}

void respell_destroy(split_directive *d) {
  clause_text *c = clause_called(d, "destroy");
  if (!c || !c->arguments.first)
    return;
  if (spelling_of(dependence_object(d)) != spelling_of(c->arguments))
    expected_at(d->stmt, c->arguments, "the object that 'depobj' names");
  set_clause(d, c, compose("destroy"));
}

// ---- Others ----

// In the older form, the step could be a variable or a function with the name of a modifier.
static bool is_users_name(const statement *s, phrase name) {
  if (may_see_unseen_name(s, spelling_of(name)))
    return true;
  for (const statement *later = s; later && reads(name, "step"); later = following(later))
    if (find_word(later->text, "function").first && find_word(later->text, "step").first)
      return true;
  while ((s = preceding(s)))
    if (!s->is_directive && find_word(s->text, spelling_of(name)).first)
      return true;
  return false;
}

static void respell_linear(split_directive *d, clause_text *c) {
  const letter *colon = find_separator(c->arguments, ':');
  if (!colon)
    return;
  auto_vec<phrase, 2> modifiers;
  split_at({colon + 1, c->arguments.end}, ',', &modifiers);
  phrase list = {c->arguments.first, colon}, step = compose("1");
  for (phrase rest : modifiers) {
    phrase name = take_name(&rest), argument = take_group(&rest);
    bool is_modifier =
        argument.first ? reads(name, "step") : reads_one_of(name, {"val", "ref", "uval"});
    if (!is_modifier || !is_blank(rest) ||
        (modifiers.length() == 1 && is_users_name(d->stmt, name)))
      return;
    if (argument.first)
      step = argument;
    else if (!reads(name, "val"))
      list = compose("%p(%p)", name, list);
  }
  set_clause(d, c, compose("linear(%p: %p)", list, step));
}

statement *end_directive_for(const split_directive *d) {
  pen p = {end_of_body(d->stmt), d->stmt->home};
  if (!p.last)
    return NULL;
  return end_directive_after(p.last, d->name) ?: add_directive(&p, compose("end %s", d->name));
}

statement *required_end_directive(const split_directive *d) {
  statement *end = end_directive_for(d);
  if (!end)
    error_at(d->location, "expected an %<end %s%> for this directive", d->name);
  return end;
}

void rename_end_directive(statement *end, const char *name) {
  phrase clauses = end->text;
  take_directive_name(&clauses);
  set_text(end, compose("end %s %p", name, clauses));
}

static void move_to_end_directive(split_directive *d) {
  for (clause_text &c : d->clauses) {
    statement *end = is_one_of(c.name, {"nowait", "copyprivate"}) ? end_directive_for(d) : NULL;
    if (!end)
      continue;
    set_text(end, compose("%p %p", end->text, c.whole));
    set_clause(d, &c, {});
  }
}

// A device that runs the host's code can call any procedure by the host's address for it.
void remove_indirect(split_directive *d) {
  clause_text *c = clause_called(d, "indirect"), *type = clause_called(d, "device_type");
  if (!c)
    return;
  location_t location = location_of_part(d->stmt, c->whole);
  bool is_indirect = !reads(c->arguments, ".false.");
  if (is_indirect && type && !reads(type->arguments, "any"))
    error_at(location, "%<indirect%> needs %<device_type(any)%>");
  else if (is_indirect && device_of_fortran->has_own_compiler)
    sorry_at(location, "%<indirect%> for a GPU needs GCC 14 or later");
  set_clause(d, c, {});
}

void respell_directive(split_directive *d) {
  for (clause_text &c : d->clauses) {
    if (strcmp(c.name, "linear") == 0)
      respell_linear(d, &c);
    else if (strcmp(c.name, "enter") == 0 && strcmp(d->name, "declare target") == 0)
      set_clause(d, &c, compose("to(%p)", c.arguments));
  }
  if (is_one_of(d->name, {"do", "do simd", "sections", "single", "scope", "workshare"}))
    move_to_end_directive(d);
  if (!flag_openmp)
    return;
  if (strcmp(d->name, "taskwait") == 0)
    respell_taskwait(d);
  if (is_one_of(d->name, {"task", "taskwait"}) || startswith(d->name, "target"))
    respell_dependences(d);
  else if (strcmp(d->name, "ordered") == 0)
    respell_doacross(d);
  else if (strcmp(d->name, "depobj") == 0)
    respell_object_kind(d);
}
