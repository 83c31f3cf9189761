// SPDX-License-Identifier: GPL-3.0-or-later
// Reads the plugin's options, and describes them. A later option overrides an earlier one.
#include "gcc/bridge.h"

#include "spellcheck.h"
#include "toplev.h"

#include "options/options.h"

static const struct {
  const char *name, *value, *help;
} options[] = {
#define OPTION(id, name, value, help) {name, value, help},
#include "options/options.def"
#undef OPTION
};

static const struct {
  const char *name, *help;
} warnings[] = {
#define WARNING(id, name, check, help) {name, help},
#include "options/warnings.def"
#undef WARNING
};

// GCC's own ways of naming a warning. It has already split an option at its `=`.
static const struct {
  const char *prefix;
  enum severity severity;
} warning_forms[] = {{"W", AS_WARNING}, {"Wno-", SILENT}, {"Werror=", AS_ERROR}};

static bool given[OPTION_COUNT];
static const char *values[OPTION_COUNT];
static enum severity severities[WARN_COUNT];

bool has_option(enum option option) {
  return given[option];
}

const char *option_value(enum option option) {
  return values[option];
}

enum severity severity_of(enum mistake mistake) {
  return inhibit_warnings ? SILENT : severities[mistake];
}

const char *warning_name(enum mistake mistake) {
  return warnings[mistake].name;
}

static void add_help_line(char **text, const char *option, const char *help) {
  char *longer = xasprintf("%s\n  -fplugin-arg-omp-%-21s %s", *text, option, help);
  free(*text);
  *text = longer;
}

const char *options_help(void) {
  static char *text;
  if (text)
    return text;
  text = xstrdup("omp-lite lowers OpenMP. Use it with -fopenmp-lite or -fopenmp. Its options:");
  for (const auto &option : options)
    add_help_line(
        &text, option.value ? ACONCAT((option.name, "[=", option.value, "]", NULL)) : option.name,
        option.help);
  text = reconcat(text, text, "\nIts warnings, which -Wall turns on:", NULL);
  for (const auto &warning : warnings)
    add_help_line(&text, ACONCAT(("W", warning.name, NULL)), warning.help);
  add_help_line(&text, "Wno-NAME", "turn one off, or with NAME 'all' every one");
  add_help_line(&text, "Werror=NAME", "make it an error");
  return text;
}

// No one variable says, in every front end, that -Wall was given.
static void follow_wall(void) {
  for (unsigned i = 0; i < save_decoded_options_count; i++) {
    const cl_decoded_option *option = &save_decoded_options[i];
    bool as_error =
        option->opt_index == OPT_Werror_ && option->value && !strcmp(option->arg, "all");
    if (as_error || option->opt_index == OPT_Wall)
      for (enum severity &severity : severities)
        severity = as_error ? AS_ERROR : option->value ? AS_WARNING : SILENT;
  }
}

static bool read_warning_option(const char *written) {
  bool found = false;
  for (const auto &form : warning_forms) {
    const char *name = startswith(written, form.prefix) ? written + strlen(form.prefix) : "";
    for (int w = 0; w < WARN_COUNT; w++) {
      if (strcmp(name, warnings[w].name) == 0 || strcmp(name, "all") == 0) {
        severities[w] = form.severity;
        found = true;
      }
    }
  }
  return found;
}

static void report_unknown(const char *plugin, const char *written) {
  auto_vec<const char *> known;
  for (const auto &option : options)
    known.safe_push(option.name);
  for (const auto &form : warning_forms)
    for (const auto &warning : warnings)
      known.safe_push(ACONCAT((form.prefix, warning.name, NULL)));
  if (const char *meant = find_closest_string(written, &known))
    error("omp-lite has no option %<-fplugin-arg-%s-%s%>; did you mean %<-fplugin-arg-%s-%s%>?",
          plugin, written, plugin, meant);
  else
    error("omp-lite has no option %<-fplugin-arg-%s-%s%>; %<-fplugin-arg-%s-help%> lists them",
          plugin, written, plugin);
}

static bool read_option(const char *plugin, const char *key, const char *value) {
  for (int o = 0; o < OPTION_COUNT; o++) {
    if (strcmp(key, options[o].name) == 0 && (!value || options[o].value)) {
      given[o] = true;
      values[o] = value && *value ? value : NULL;
      return true;
    }
  }
  const char *written = value ? ACONCAT((key, "=", value, NULL)) : key;
  if (read_warning_option(written))
    return true;
  report_unknown(plugin, written);
  return false;
}

bool read_options(const plugin_name_args *plugin) {
  bool all_known = true;
  severities[WARN_UNKNOWN_DIRECTIVE] = AS_WARNING;
  follow_wall();
  for (int i = 0; i < plugin->argc; i++)
    all_known &= read_option(plugin->base_name, plugin->argv[i].key, plugin->argv[i].value);
  if (given[OPTION_HELP])
    fprintf(stderr, "%s\n", options_help());
  return all_known;
}
