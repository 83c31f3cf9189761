// SPDX-License-Identifier: GPL-3.0-or-later
// The parts of a variable that gfortran's clauses do not take: a component in `depend`, and a
// section in a reduction or in `use_device_addr`. `map` takes them all, so a twin directive in a
// note shows read/noted-parts.c where each is.
#include "gcc/bridge.h"

#include "fortran-front/rewrite.h"

static void add_part_note(pen *p, const note &n, phrase item) {
  open_note(p, n);
  add_directive(p, compose("target enter data map(to: %p)", item));
  close_note(p);
}

static void move_components(split_directive *d, clause_text *c) {
  phrase list = c->arguments, kind = take_name(&list), kept = {};
  if (!reads_one_of(kind, {"in", "out", "inout", "mutexinoutset", "inoutset"}) ||
      !take(&list, ":") || !find_separator(list, '%'))
    return;
  auto_vec<phrase, 4> items;
  split_at(list, ',', &items);
  pen p = pen_before(d->stmt);
  for (phrase item : items) {
    note n = make_note(NOTE_DEPENDENCE, NO_MARKER, location_of_part(d->stmt, item));
    n.name = spelling_of(kind);
    if (find_separator(item, '%'))
      add_part_note(&p, n, item);
    else
      kept = with_item(kept, item);
  }
  set_clause(d, c, kept.first ? compose("depend(%p: %p)", kind, kept) : kept);
}

// The variable of `name(...)`, or null.
static phrase array_of(phrase item) {
  phrase name = take_name(&item);
  return take_group(&item).first && is_blank(item) ? name : phrase{};
}

// The parser gets the whole array.
static void widen_sections(split_directive *d, clause_text *c) {
  const letter *colon = find_separator(c->arguments, ':');
  auto_vec<phrase, 4> items;
  if (colon)
    split_at({colon + 1, c->arguments.end}, ',', &items);
  phrase list = {};
  bool has_section = false;
  for (phrase item : items) {
    phrase array = array_of(item);
    list = with_item(list, array.first ? array : item);
    if (!array.first)
      continue;
    note n = make_note(NOTE_SECTION, NO_MARKER, location_of_part(d->stmt, item));
    n.name = spelling_of(array);
    n.count = count_leaves(d->name) + is_teams_of_target(d);
    pen p = pen_before_construct(d);
    add_part_note(&p, n, item);
    has_section = true;
  }
  if (has_section)
    set_clause(d, c, compose("%s(%p: %p)", c->name, phrase{c->arguments.first, colon}, list));
}

// gfortran refuses the bounds, or forgets them. The section must be present already, so a map of it
// changes nothing, and lower/items/map.c looks up what that names.
static void map_addressed_sections(split_directive *d) {
  phrase sections = {}, mapped = {};
  for (const clause_text &c : d->clauses)
    if (strcmp(c.name, "map") == 0)
      mapped = compose("%p %p", mapped, c.arguments);
  for (clause_text &c : d->clauses) {
    auto_vec<phrase, 4> items;
    phrase names = {};
    if (strcmp(c.name, "use_device_addr") == 0 && strchr(spelling_of(c.arguments), '('))
      split_at(c.arguments, ',', &items);
    for (phrase item : items) {
      names = with_item(names, array_of(item).first ? array_of(item) : item);
      if (array_of(item).first && !find_variable_use(mapped, array_of(item)).first)
        sections = with_item(sections, item);
    }
    if (names.first)
      set_clause(d, &c, compose("use_device_addr(%p)", names));
  }
  if (sections.first)
    append_clause(d, compose("map(alloc: %p)", sections));
}

void rewrite_parts(split_directive *d) {
  bool has_dependences = is_one_of(d->name, {"task", "taskwait"}) || startswith(d->name, "target");
  for (clause_text &c : d->clauses) {
    if (strcmp(c.name, "depend") == 0 && has_dependences)
      move_components(d, &c);
    else if (is_one_of(c.name, {"reduction", "in_reduction", "task_reduction"}))
      widen_sections(d, &c);
  }
  if (strcmp(d->name, "target data") == 0)
    map_addressed_sections(d);
}
