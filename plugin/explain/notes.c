// SPDX-License-Identifier: GPL-3.0-or-later
// Prints explanations as the compiler's notes.
#include "gcc/bridge.h"

#include "intl.h"

#include "explain/explain.h"
#include "explain/record.h"
#include "ir/source.h"

// Puts the locale's quotation marks round names, as in the rest of the note.
static const char *requoted(const char *text) {
  const char *open = strchr(text, '\'');
  while (open && open > text && ISALNUM(open[-1])) // An apostrophe.
    open = strchr(open + 1, '\'');
  const char *close = open ? strchr(open + 1, '\'') : NULL;
  return close ? phrase("%.*s%s%.*s%s%s", (int)(open - text), text, open_quote,
                        (int)(close - open - 1), open + 1, close_quote, requoted(close + 1))
               : text;
}

static const char *passing_words(const variable_record *v) {
  if (!v->passed_to)
    return "";
  switch (v->passed) {
  case PASSED_BY_VALUE: return "; passed by value";
  case PASSED_BY_ADDRESS: return "; passed by address";
  case PASSED_BY_ADDRESS_OF_COPY: return "; passed as the address of a copy";
  case PASSED_AS_RESTRICT:
    return v->is_reference ? "; passed by address, known not to overlap"
                           : "; passed by value, still restrict";
  case PASSED_AS_STATIC: return "; not passed, as it has a fixed address";
  default: return phrase("; replaced by the constant %s", v->constant);
  }
}

static void print_variable(location_t location, const variable_record *v) {
  inform(location, "  %qs%s is %s%s (%s: %s)%s", v->name, v->kind ? phrase(", %s,", v->kind) : "",
         v->sharing, v->detail ? phrase("(%s)", v->detail) : "", v->origin, requoted(v->reason),
         passing_words(v));
  for (const propagation &p : v->propagations)
    inform(location, "    and %s on %qs (propagated from %qs)", p.sharing, p.leaf, p.clause);
}

void print_notes(const vec<directive_record *> &records) {
  static const char *const headings[] = {"schedule", "optimised", "not optimised"};
  for (const directive_record *record : records) {
    auto_diagnostic_group group;
    inform(record->location, "%qs in %qs", record->name, record->function);
    for (const variable_record &v : record->variables)
      print_variable(record->location, &v);
    for (enum remark_kind kind : {SCHEDULE, OPTIMISED_AWAY, MISSED})
      for (const remark &r : record->remarks)
        if (r.kind == kind)
          inform(record->location, "  %s: %s", headings[kind], requoted(r.text));
  }
}
