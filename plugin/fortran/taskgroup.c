// SPDX-License-Identifier: GPL-3.0-or-later
// GCC 11's front end accepts the clauses of a taskgroup and then drops them. Only the source text
// still shows them.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "ir/source.h"
#include "fortran/fortran.h"

static bool mentions_task_reduction(const region *r) {
  directive_text directive;
  if (read_directive(r, &directive))
    for (unsigned at = 0; at < directive.text.length(); at++)
      if (is_word_at(directive.text.address(), at, "task_reduction"))
        return true;
  return false;
}

void check_taskgroups(void) {
  if (lang_GNU_Fortran())
    for (const region *r : all_regions())
      if (r->directive == DIR_TASKGROUP && !r->clauses && mentions_task_reduction(r))
        sorry_at(r->location, "this gfortran drops %<task_reduction%> from %<taskgroup%>; "
                              "use GCC 12 or later");
}
