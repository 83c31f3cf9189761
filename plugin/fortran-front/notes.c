// SPDX-License-Identifier: GPL-3.0-or-later
// Writes the notes of note.h, and keeps their table.
#include "gcc/bridge.h"

#include "fortran-front/rewrite.h"

static vec<note> notes;

const note *find_note(const char *name) {
  if (!startswith(name, NOTE_PREFIX))
    return NULL;
  unsigned long number = strtoul(name + strlen(NOTE_PREFIX), NULL, 10);
  return number < notes.length() ? &notes[number] : NULL;
}

note make_note(note_role role, marker_tag tag, location_t location) {
  return {role, tag, location, 0, 0, vNULL, NULL, vNULL, GOMP_MAP_ALLOC, false, false};
}

void open_scope(pen *p, phrase association) {
  add_statement(p, compose("associate (" SCOPE_NAME " => 0)"));
  add_statement(p, compose("associate (%p)", association));
}

void open_note(pen *p, const note &n) {
  open_scope(p, compose(NOTE_PREFIX "%d => 0", notes.length()));
  notes.safe_push(n);
}

void close_note(pen *p) {
  add_statement(p, compose("end associate"));
  add_statement(p, compose("end associate"));
}

void add_operand(pen *p, phrase expression) {
  open_scope(p, compose(OPERAND_NAME " => (%p)", expression));
  close_note(p);
}

void add_address_operand(pen *p, phrase variable) {
  open_scope(p, compose(OPERAND_NAME " => %p", variable));
  close_note(p);
}

void add_mention(pen *p, phrase variable) {
  open_scope(p, compose("omp_lite_mention => %p", variable));
  close_note(p);
}

void add_text(pen *p, phrase expression) {
  open_scope(p, compose(TEXT_NAME " => %p", expression));
  close_note(p);
}

void add_note(pen *p, const note &n, phrase operand) {
  open_note(p, n);
  if (operand.first)
    add_operand(p, operand);
  close_note(p);
}

bool is_teams_of_target(const split_directive *d) {
  return startswith(d->name, "teams") &&
         strcmp(directive_name_of(preceding(d->stmt)), "target") == 0;
}

pen pen_before_construct(const split_directive *d) {
  return pen_before(is_teams_of_target(d) ? preceding(d->stmt) : d->stmt);
}
