// SPDX-License-Identifier: GPL-3.0-or-later
// Finds the statement that starts a procedure, and where a specification part ends.
#include "gcc/bridge.h"

#include "fortran-front/rewrite.h"

bool is_specification(const statement *s) {
  if (s->is_directive)
    return s->is_foreign || startswith(directive_name_of(s), "declare") ||
           is_one_of(directive_name_of(s),
                     {"assumes", "groupprivate", "requires", "threadprivate"});
  return is_statement_of(s, {"allocatable", "asynchronous", "bind",      "byte",      "character",
                             "class",       "codimension",  "common",    "complex",   "contiguous",
                             "data",        "dimension",    "double",    "entry",     "enum",
                             "end enum",    "equivalence",  "external",  "format",    "implicit",
                             "import",      "integer",      "intent",    "intrinsic", "logical",
                             "namelist",    "optional",     "parameter", "pointer",   "private",
                             "procedure",   "protected",    "public",    "real",      "save",
                             "target",      "type",         "use",       "value",     "volatile"});
}

bool starts_type_definition(const statement *s) {
  return is_statement_of(s, {"type"}) && !is_statement_of(s, {"type (", "type is ("});
}

static int interface_change(const statement *s) {
  return is_statement_of(s, {"interface", "abstract interface"}) -
         is_statement_of(s, {"end interface"});
}

bool is_in_interface(const statement *s) {
  int open = 0;
  while (open <= 0 && (s = preceding(s)))
    open += interface_change(s);
  return open > 0;
}

statement *end_of_specification(statement *s) {
  int open = 0;
  statement *last = s;
  while ((s = following(s))) {
    int change = interface_change(s) + starts_type_definition(s) - is_statement_of(s, {"end type"});
    open += change;
    if (open < 0 ||
        !(open || change || is_specification(s) || strcmp(directive_name_of(s), "allocate") == 0))
      break;
    if (!s->is_directive || is_specification(s))
      last = s;
  }
  return last;
}

// Fixed form needs no blank after the keyword.
bool parse_procedure_header(const statement *s, phrase *name, phrase *arguments) {
  if (s->is_directive || is_assignment(s) || is_statement_of(s, {"end"}))
    return false;
  for (const char *keyword : {"subroutine", "function"}) {
    phrase rest = {find_word(s->text, keyword).end, s->text.end};
    if (!rest.first && is_fixed_form() && !take(&(rest = s->text), keyword))
      continue;
    if (rest.first && (*name = take_name(&rest)).first) {
      *arguments = take_group(&rest);
      return true;
    }
  }
  return false;
}

const statement *start_of_unit(const statement *s) {
  phrase name, arguments;
  for (int interfaces = 0; (s = preceding(s));) {
    interfaces -= interface_change(s);
    if (interfaces <= 0 && ends_program_unit(s))
      return NULL;
    if (interfaces <= 0 && (starts_module(s) || parse_procedure_header(s, &name, &arguments)))
      return s;
  }
  return NULL;
}
