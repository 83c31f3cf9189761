// SPDX-License-Identifier: GPL-3.0-or-later
// Puts plain functions among GCC's passes, which have to be classes.
#include "gcc/bridge.h"

#include "gcc/passes.h"

static unsigned asked_of_gcc; // By the pass that is running.

namespace {

template <typename kind> class plain_pass : public kind {
public:
  plain_pass(const pass_data &data, void (*body)(void)) : kind(data, g), run(body) {}

  bool gate(function *) final {
    return run != NULL;
  }

  unsigned execute(function *) final {
    asked_of_gcc = 0;
    run();
    return asked_of_gcc;
  }

private:
  void (*run)(void);
};

} // namespace

static void place_pass(opt_pass *pass, pass_positioning_ops how, const char *reference) {
  register_pass_info position = {pass, reference, 1, how};
  register_callback("omp", PLUGIN_PASS_MANAGER_SETUP, NULL, &position);
}

static opt_pass *function_pass(const char *name, unsigned provides, void (*run)(void)) {
  return new plain_pass<gimple_opt_pass>(
      {GIMPLE_PASS, name, OPTGROUP_OMP, TV_NONE, PROP_gimple_any, provides, 0, 0, 0}, run);
}

void replace_pass(const char *replaced, const char *name, unsigned provides, void (*run)(void)) {
  place_pass(function_pass(name, provides, run), PASS_POS_REPLACE, replaced);
}

void add_pass(const char *next, const char *name, void (*run)(void)) {
  place_pass(function_pass(name, 0, run), PASS_POS_INSERT_BEFORE, next);
}

void add_whole_file_pass(const char *next, const char *name, void (*run)(void)) {
  place_pass(new plain_pass<simple_ipa_opt_pass>(
                 {SIMPLE_IPA_PASS, name, OPTGROUP_OMP, TV_NONE, 0, 0, 0, 0, 0}, run),
             PASS_POS_INSERT_BEFORE, next);
}

void discard_function(void) {
  TREE_ASM_WRITTEN(cfun->decl) = true;
  asked_of_gcc |= TODO_discard_function;
}
