// SPDX-License-Identifier: GPL-3.0-or-later
// The -fplugin-arg-omp-* options. To add one, give it a row in options.def.
#ifndef OMP_LITE_OPTIONS_OPTIONS_H
#define OMP_LITE_OPTIONS_OPTIONS_H

enum option {
#define OPTION(name, ...) OPTION_##name,
#include "options/options.def"
#undef OPTION
  OPTION_COUNT
};

enum mistake {
#define WARNING(name, ...) WARN_##name,
#include "options/warnings.def"
#undef WARNING
  WARN_COUNT
};

enum severity { SILENT, AS_WARNING, AS_ERROR };

// Reports every option that is wrong, and returns whether all were right.
bool read_options(const plugin_name_args *plugin);
const char *options_help(void);

bool has_option(enum option option);
// The text after the `=`, if there was any.
const char *option_value(enum option option);

enum severity severity_of(enum mistake mistake);
const char *warning_name(enum mistake mistake);

#endif
