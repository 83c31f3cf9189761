// SPDX-License-Identifier: GPL-3.0-or-later
// Adds the other stages' remarks to the records of the directives that they are about.
#include "gcc/bridge.h"

#include "explain/record.h"
#include "ir/names.h"

// Lowering takes the first value of a private copy in a temporary that is named after it.
static variable_record *record_of_capture(construct_id construct,
                                          const captured_variable *captured) {
  variable_record *v = find_record(record_of(construct), captured->name);
  if (!v || !captured->is_temporary)
    return v;
  return startswith(v->sharing, "firstprivate") || !strcmp(v->sharing, "linear") ? v : NULL;
}

static void note_passing(construct_id construct, const captured_variable *variable,
                         enum passed how) {
  variable_record *v = record_of_capture(construct, variable);
  // Of a combined directive's closures, the innermost is the one that runs the body.
  if (!v || construct < v->passed_to)
    return;
  bool is_address = v->is_reference && variable->is_pointer;
  v->passed_to = construct;
  v->passed = is_address && how == PASSED_BY_VALUE ? PASSED_BY_ADDRESS : how;
}

static void note_constant(const remark *r) {
  variable_record *v = record_of_capture(r->construct, &r->variable);
  if (!v)
    return;
  // An address says little, unless it is how Fortran passes a number.
  bool shows_referent = r->constant.is_literal || (v->is_reference && r->constant.referent);
  if (!shows_referent && r->constant.is_address && v->passed != PASSED_BY_VALUE &&
      v->passed != PASSED_AS_RESTRICT)
    return;
  const char *text = shows_referent ? r->constant.referent : r->constant.text;
  if (r->constant.is_in_clone) {
    add_phrase(&record_of(r->construct)->optimised,
               phrase("a version of its own for '%s' = %s", v->name, text));
  } else {
    v->passed = PASSED_AS_CONSTANT;
    v->constant = text;
  }
}

void add_remarks(void) {
  for (const remark &r : all_remarks()) {
    directive_record *record = record_of(r.construct);
    if (!record)
      continue;
    switch (r.kind) {
    case OPTIMISED_REMARK: add_phrase(&record->optimised, r.text); break;
    case MISSED_REMARK: add_phrase(&record->missed, r.text); break;
    case PASSING_REMARK: note_passing(r.construct, &r.variable, r.passed); break;
    case CONSTANT_REMARK: note_constant(&r); break;
    }
  }
}
