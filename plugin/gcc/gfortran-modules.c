// SPDX-License-Identifier: GPL-3.0-or-later
// Looks into gfortran's module files. Each is compressed text, in which every name is in quotation
// marks.
#include "gcc/bridge.h"

#include "toplev.h"
#include "gcc/gfortran-lines.h"

// f951 brings zlib. Weak, for the plugin to load without it.
extern "C" {
__attribute__((weak, visibility("default"))) void *gzopen(const char *path, const char *mode);
__attribute__((weak, visibility("default"))) int gzread(void *file, void *bytes, unsigned size);
__attribute__((weak, visibility("default"))) int gzclose(void *file);
}

// It lasts for the compilation.
static const char *joined(std::initializer_list<const char *> parts) {
  auto_vec<char, 128> text;
  for (const char *part : parts)
    while (*part)
      text.safe_push(*part++);
  text.safe_push('\0');
  return IDENTIFIER_POINTER(get_identifier(text.address()));
}

static bool has_text(const char *path, const char *wanted) {
  enum { CHUNK = 1 << 16 };
  void *file = gzopen(path, "rb");
  auto_vec<char> text;
  int count = file ? 1 : -1;
  while (count > 0) {
    text.safe_grow(text.length() + CHUNK);
    count = gzread(file, text.end() - CHUNK, CHUNK);
    text.truncate(text.length() - CHUNK + MAX(count, 0));
  }
  text.safe_push('\0');
  if (file)
    gzclose(file);
  return count < 0 || strstr(text.address(), wanted);
}

// Every file that could be the module's counts, so the order of the search does not matter.
bool module_may_have(const char *module, const char *name) {
  auto_vec<const char *> folders;
  folders.safe_push(".");
  for (unsigned i = 0; i < save_decoded_options_count; i++) {
    const cl_decoded_option *option = &save_decoded_options[i];
    size_t code = option->opt_index;
    if (code == OPT_I || code == OPT_J || code == OPT_fintrinsic_modules_path ||
        code == OPT_fintrinsic_modules_path_)
      folders.safe_push(option->arg);
    else if (code == OPT_SPECIAL_input_file)
      folders.safe_push(
          joined({ggc_alloc_string(option->arg, lbasename(option->arg) - option->arg), "."}));
  }
  bool is_found = false;
  for (const char *folder : folders) {
    const char *path = joined({folder, "/", module, ".mod"});
    if (access(path, R_OK) != 0)
      continue;
    if (!gzopen || !gzread || !gzclose || has_text(path, joined({"'", name, "'"})))
      return true;
    is_found = true;
  }
  return !is_found;
}

const char *external_symbol(const char *name) {
  const char *suffix = !flag_underscoring                            ? ""
                       : flag_second_underscore && strchr(name, '_') ? "__"
                                                                     : "_";
  return joined({name, suffix});
}
