// SPDX-License-Identifier: GPL-3.0-or-later
// What -foffload asks for, and the options that the offload compiler gets unless it is told better.
#include "gcc/bridge.h"

#include "toplev.h"

#include "gcc/offloading.h"
#include "offload/offload.h"

#define NVPTX "nvptx-none"

// The oldest that CUDA 13 accepts. The driver compiles its PTX for any later GPU too.
static const char default_architecture[] = "sm_75";

static bool is_requested;
static const char *chosen_architecture;
static char *(*host_offload_options)(void);

bool is_offloading(void) {
  return is_requested;
}

const char *device_architecture(void) {
  return chosen_architecture ?: default_architecture;
}

// The words last as long as the compiler runs.
static void split(const char *text, const char *separators, vec<char *> *words) {
  char *rest = xstrdup(text ?: "");
  while (char *word = strtok_r(rest, separators, &rest))
    words->safe_push(word);
}

// `argument` is OPTIONS, or TARGETS=OPTIONS.
static void find_architecture(const char *argument) {
  const char *options = *argument == '-' ? argument : strchr(argument, '=');
  if (!options || (options != argument && !memmem(argument, options - argument, "nvptx", 5)))
    return;
  auto_vec<char *> words;
  split(options + (options != argument), " \t", &words);
  for (const char *word : words)
    if (startswith(word, "-misa=") || startswith(word, "-march=") ||
        startswith(word, "-march-map="))
      chosen_architecture = strchr(word, '=') + 1;
}

// These go into the object file ahead of the user's, and those of the link come later still.
static char *offload_options(void) {
  char *options = host_offload_options();
  const char *architecture = ACONCAT(("-misa=", default_architecture, NULL));
  // The host's -fPIC would have a recursive function call itself by an alias, which PTX lacks.
  for (const char *added : {chosen_architecture ? NULL : architecture, "-fno-pic", "-fno-pie",
                            lang_GNU_Fortran() ? "-lgfortran" : NULL, "-lm", "-latomic"})
    if (added)
      options = reconcat(options, options, " -foffload-options=" NVPTX "=", added, NULL);
  return options;
}

// Looks where the link will: under each -B, in COMPILER_PATH, and beside the compiler proper.
static bool has_offload_compiler(void) {
  auto_vec<char *> folders;
  split(getenv("COMPILER_PATH"), ":", &folders);
  const char *self = save_decoded_options[0].arg;
  folders.safe_push(xstrndup(self, lbasename(self) - self));
  char **words = buildargv(getenv("COLLECT_GCC_OPTIONS") ?: "");
  for (char **word = words; *word; word++)
    if (strcmp(*word, "-B") == 0 && word[1])
      folders.safe_push(word[1]);
  bool found = false;
  for (const char *folder : folders)
    found |= access(ACONCAT((folder, "/accel/" NVPTX "/mkoffload", NULL)), X_OK) == 0;
  freeargv(words);
  return found;
}

static bool can_offload_to(const char *target) {
  if (strcmp(target, NVPTX) != 0)
    sorry("omp-lite cannot offload to %qs; use %<-foffload=" NVPTX "%>", target);
  else if (!HAS_GOMP_TEAMS4)
    sorry("omp-lite needs GCC 12 or later for %<-foffload%>");
  else if (!has_offload_compiler())
    error("%<-foffload=" NVPTX "%> needs GCC%'s offload compiler: install the package "
          "%<gcc-%d-offload-nvptx%>, or give its folder with %<-B%>",
          BUILDING_GCC_MAJOR);
  return !seen_error();
}

// The driver hands over -foffload in the environment. Without it a distribution's GCC lists every
// target, to be used if installed, which we leave alone: installing one must change no build.
bool read_offload_request(void) {
  if (!flag_openmp || flag_openacc || getenv("OFFLOAD_TARGET_DEFAULT"))
    return true;
  auto_vec<char *> targets;
  split(getenv("OFFLOAD_TARGET_NAMES"), ":", &targets);
  for (const char *target : targets)
    if (!can_offload_to(target))
      return false;
  is_requested = !targets.is_empty();
  if (!is_requested)
    return true;
  for (unsigned i = 0; i < save_decoded_options_count; i++)
    if (save_decoded_options[i].opt_index == OPT_foffload_options_)
      find_architecture(save_decoded_options[i].arg);
  host_offload_options = targetm.offload_options;
  targetm.offload_options = offload_options;
  return true;
}
