// SPDX-License-Identifier: GPL-3.0-or-later
// Keeps what the stages say about each construct until the file is finished.
#include "gcc/bridge.h"

#include "region.h"
#include "options.h"
#include "explain/explain.h"
#include "explain/record.h"

static vec<directive_record *> records; // By construct_id, less one.

static void add_remark(construct_id construct, enum remark_kind kind, const char *format,
                       va_list arguments) {
  if (construct)
    records[construct - 1]->remarks.safe_push({kind, xvasprintf(format, arguments)});
}

#define DEFINE_REMARK(function, kind)                                                              \
  void function(construct_id construct, const char *format, ...) {                                 \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    add_remark(construct, kind, format, arguments);                                                \
    va_end(arguments);                                                                             \
  }

DEFINE_REMARK(explain_schedule, SCHEDULE)
DEFINE_REMARK(explain_optimised, OPTIMISED_AWAY)
DEFINE_REMARK(explain_missed, MISSED)

const char *user_name(tree decl) {
  return DECL_NAME(decl) && !DECL_ARTIFICIAL(decl) ? IDENTIFIER_POINTER(DECL_NAME(decl)) : NULL;
}

void start_explaining(const char *) {
  if (has_option(OPTION_EXPLAIN) || has_option(OPTION_EXPLAIN_JSON))
    sorry("omp-lite cannot print explanations yet");
}

void explain_function(void) {}

construct_id construct_of(const region *) {
  return 0;
}

void explain_passing(construct_id, tree, enum passed, tree) {}
