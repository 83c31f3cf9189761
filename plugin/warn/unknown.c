// SPDX-License-Identifier: GPL-3.0-or-later
// An `omp` directive that neither GCC nor omp-lite knows, which GCC alone would drop in silence.
#include "gcc/bridge.h"

#include "spellcheck.h"

#include "ir/region.h"
#include "options/options.h"
#include "flow/flow.h"
#include "warn/report.h"
#include "warn/warn.h"

// Whoever asks for -Wunknown-pragmas, or turns it off, has said what they want.
bool leaves_unknown_directives_to_gcc(void) {
  return severity_of(WARN_UNKNOWN_DIRECTIVE) != AS_ERROR &&
         (severity_of(WARN_UNKNOWN_DIRECTIVE) == SILENT || warn_unknown_pragmas ||
          OPTION_SET_P(warn_unknown_pragmas));
}

void warn_about_unknown_directive(location_t location, const char *space, const char *name,
                                  const auto_vec<const char *> *known) {
  finding f = {WARN_UNKNOWN_DIRECTIVE, location, NULL, name};
  if (!begin_report(&f))
    return;
  auto_diagnostic_group group;
  // The search finds nothing for a name that is right.
  bool has_wrong_case = strcmp(space, "omp") != 0;
  if (const char *meant = has_wrong_case && *name ? name : find_closest_string(name, known))
    REPORT(&f, "ignoring unknown directive %<%s %s%>; did you mean %<omp %s%>?", space, name,
           meant);
  else if (*name)
    REPORT(&f, "ignoring directive %<%s %s%>, which is unknown to this GCC", space, name);
  else
    REPORT(&f, "ignoring %<#pragma %s%>, which names no directive", space);
  end_report(&f);
}
