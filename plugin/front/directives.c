// SPDX-License-Identifier: GPL-3.0-or-later
// Tells the preprocessor of the directives that GCC lacks, and sends each directive that the parser
// is about to read to the code that rewrites it.
#include "gcc/bridge.h"

#include "front/front.h"
#include "front/rewrite.h"
#include "warn/warn.h"

// OpenMP 6.0 may join the words of a name with underscores.
static void replace_joined_name(pragma *p) {
  char *words = ASTRDUP(p->name);
  for (char *joint; (joint = strchr(words, '_'));)
    *joint = ' ';
  writer w = {p->last, p->location};
  put(&w, ACONCAT(("#", words, " % \n", NULL)), (span){p->first->next, p->last});
  p->last->next->is_final = false;
}

static void replace_joined_declare_target(pragma *p) {
  end_after_declaration(p);
  replace_joined_name(p);
}

static const struct added_pragma {
  const char *name;
  bool is_native;
  bool is_simd; // -fopenmp-simd is enough.
  void (*replace)(pragma *p);
} added[] = {
    {"tile", PARSES_TILE, true, replace_tile},
    {"unroll", PARSES_TILE, true, replace_unroll},
    {"interchange", false, true, replace_interchange},
    {"reverse", false, true, replace_reverse},
    {"stripe", false, true, replace_stripe},
    {"split", false, true, replace_split},
    {"fuse", false, true, replace_fuse},
    {"taskgraph", false, false, replace_taskgraph},
    {"task_iteration", false, false, replace_stray_task_iteration},
    {"scope", PARSES_OPENMP_51, false, replace_scope},
    {"masked", PARSES_OPENMP_51, false, replace_masked},
    {"assume", PARSES_OPENMP_52, true, replace_assume},
    {"assumes", PARSES_OPENMP_52, false, replace_assumes},
    {"begin", PARSES_OPENMP_52, false, replace_begin},
    {"dispatch", PARSES_DISPATCH, false, replace_dispatch},
    {"interop", PARSES_DISPATCH, false, replace_interop},
    {"metadirective", PARSES_METADIRECTIVE, false, replace_metadirective},
    {"error", PARSES_OPENMP_51, false, replace_error_directive},
    {"nothing", PARSES_OPENMP_51, false, replace_nothing},
    {"groupprivate", PARSES_GROUPPRIVATE, false, replace_groupprivate},
    {"cancellation_point", false, false, replace_joined_name},
    {"declare_induction", false, true, replace_joined_name},
    {"declare_mapper", false, false, replace_joined_name},
    {"declare_reduction", false, true, replace_joined_name},
    {"declare_simd", false, true, replace_joined_name},
    {"declare_target", false, false, replace_joined_declare_target},
    {"declare_variant", false, false, replace_joined_name},
    {"target_data", false, false, replace_joined_target_data},
    {"target_enter_data", false, false, replace_joined_name},
    {"target_exit_data", false, false, replace_joined_name},
    {"target_update", false, false, replace_joined_name},
};

static const char *names[FIRST_OWN_PRAGMA + ARRAY_SIZE(added)];

const char *pragma_name(const token *t) {
  unsigned number = is(t, CPP_PRAGMA) ? t->value.val.pragma : 0;
  return number < ARRAY_SIZE(names) && names[number] ? names[number] : "";
}

unsigned pragma_number(const char *name) {
  for (unsigned number = 0; number < ARRAY_SIZE(names); number++)
    if (names[number] && strcmp(names[number], name) == 0)
      return number;
  return 0;
}

// GCC's own parser for these two wants constant sizes, and crashes on nests of class iterators.
bool is_taken_from_gcc(const char *name) {
  return PARSES_TILE && is_among(name, {"tile", "unroll"});
}

static const added_pragma *find_added(const char *name) {
  for (const added_pragma &row : added)
    if (strcmp(row.name, name) == 0 && (!row.is_native || is_taken_from_gcc(name)))
      return pragma_number(name) ? &row : NULL;
  return NULL;
}

bool is_added(const char *name) {
  return find_added(name);
}

static bool holds_for(token *first, bool (*test)(const pragma *p)) {
  pragma p;
  read_pragma(first, &p);
  return test(&p);
}

// Each edit may leave the clauses of `p` out of date.
static void edit(token *first, void (*editor)(pragma *p)) {
  pragma p;
  read_pragma(first, &p);
  editor(&p);
}

static void edit_newer_spellings(token *first, const char *name) {
  if (is_among(name, {"task", "target", "taskwait"}))
    edit(first, edit_dependences);
  edit(first, edit_linear);
  if (strcmp(name, "taskwait") == 0)
    edit(first, edit_taskwait);
  else if (strcmp(name, "depobj") == 0)
    edit(first, edit_depobj);
  else if (strcmp(name, "ordered") == 0)
    edit(first, edit_ordered);
  else if (strcmp(name, "declare") == 0)
    edit(first, edit_declare_target);
  else if (strcmp(name, "end") == 0)
    edit(first, edit_end);
}

// Returns what then stands in its place.
static token *replace(token *first, void (*replacer)(pragma *p)) {
  token *last = end_of_pragma(first);
  edit(first, replacer);
  erase(first, last);
  return after(first->previous);
}

token *resolve_in_nest(token *t) {
  for (;;) {
    t = convert_inner_attributes(t);
    if (is_pragma(t, "nothing", {}))
      t = replace(t, replace_nothing);
    else if (is_pragma(t, "metadirective", {}) && !PARSES_METADIRECTIVE)
      t = replace(t, replace_metadirective);
    else
      return t;
  }
}

void part_second_word(token *first) {
  if (!is_among(pragma_name(first), {"begin", "end"}) ||
      !is_among(word_of(after(first)), {"declare_target", "declare_variant"}))
    return;
  token *word = first->next;
  writer w = {word, word->value.src_loc};
  put(&w, word_of(word) + strlen("declare_"));
  respell(word, "declare");
}

static void (*replacer_of(token *first))(pragma *p) {
  if (holds_for(first, has_switch))
    return replace_switch;
  if (is_pragma(first, "declare", {}) && holds_for(first, is_replaced_variant))
    return replace_newer_variant;
  if (holds_for(first, has_objects_in_clauses))
    return replace_depobj;
  if (holds_for(first, is_newer_target_data))
    return replace_newer_target_data;
  if (is_newer_atomic(first))
    return replace_atomic_compare;
  if (is_newer_scope(first))
    return replace_scope;
  if (is_pragma(first, "begin", {"metadirective"}))
    return replace_begin_metadirective;
  if (is_pragma(first, "begin", {"declare", "variant"}) && !PARSES_VARIANT_REGIONS)
    return replace_begin_declare_variant;
  // GCC's own mappers apply only to `target`, but can be in a precompiled header.
  if (is_pragma(first, "declare", {"mapper"}) && flag_openmp &&
      !(PARSES_MAPPERS && is_making_precompiled_header()))
    return replace_declare_mapper;
  if (is_pragma(first, "declare", {"induction"}))
    return replace_declare_induction;
  if (is_pragma(first, "groupprivate", {})) // A GCC that parses it does not implement it.
    return replace_groupprivate;
  const added_pragma *row = first->is_left_to_gcc ? NULL : find_added(pragma_name(first));
  return row ? row->replace : NULL;
}

// GCC's C parser would look for the end of the statement for ever.
static void refuse_open_statements(token *first) {
  for (token *t = first; !is(t, CPP_PRAGMA_EOL); t = t->next) {
    while (is(t, CPP_OPEN_PAREN) && is(t->next, CPP_OPEN_BRACE) && !closer_of(t->next)) {
      error_at(t->next->value.src_loc, "this %<{%> has no matching %<}%>");
      erase(t->next, t->next);
    }
  }
}

static void rewrite_pragma(token *first) {
  const char *name = pragma_name(first);
  refuse_open_statements(first);
  part_second_word(first);
  if (holds_for(first, needs_splitting)) {
    replace(first, split_compound);
    return;
  }
  edit(first, edit_name_modifiers);
  edit(first, edit_switches);
  edit(first, edit_shaped_dependences);
  edit(first, simplify_clauses);
  if (!PARSES_OPENMP_51)
    edit(first, edit_for_older_parser);
  if (flag_openmp && strcmp(name, "declare") == 0) {
    edit(first, edit_variant_conditions);
    edit(first, edit_required_traits);
  }
  if (first->previous->next == first && flag_openmp && is_among(name, {"declare", "begin"}))
    edit(first, edit_indirect);
  if (first->previous->next != first)
    return;
  edit(first, probe_reduced_types);
  if (!holds_for(first, has_switch) && strcmp(name, "declare") != 0)
    edit(first, edit_originals);
  if (replacer_of(first)) {
    replace(first, replacer_of(first));
    return;
  }
  if (!PARSES_OPENMP_52)
    edit(first, edit_commas);
  if (strcmp(name, "metadirective") == 0)
    return edit(first, edit_native_metadirective);
  if (strcmp(name, "requires") == 0)
    return edit(first, edit_requires);
  if (strcmp(name, "threadprivate") == 0)
    return edit(first, note_threadprivate);
  if (strcmp(name, "atomic") == 0)
    return edit(first, edit_atomic);
  if (is_among(name, {"assume", "assumes", "begin"}))
    edit(first, edit_assumptions);
  if (strcmp(name, "target") == 0) {
    note_target_construct();
    edit(first, edit_device);
    edit(first, edit_device_type);
    edit(first, edit_device_addresses);
  }
  if (strcmp(name, "declare") != 0) {
    edit(first, edit_defaults);
    edit(first, edit_teams_condition);
  }
  if (is_among(name, {"taskloop", "parallel", "master", "masked"}))
    edit(first, edit_taskloop);
  if (strcmp(name, "declare") != 0)
    edit(first, edit_inductions);
  if (is_among(name, {"for", "simd", "parallel", "target"}))
    edit(first, edit_scan_phases);
  if (strcmp(name, "allocate") == 0)
    return edit(first, edit_allocate);
  if (is_among(name, {"target", "teams", "distribute", "parallel"})) {
    edit(first, edit_kernel_clauses);
    edit(first, edit_team_size);
  }
  if (strcmp(name, "declare") == 0)
    edit(first, edit_declare_reduction);
  if (strcmp(name, "depobj") == 0)
    edit(first, edit_destroy);
  if (flag_openmp && strcmp(name, "parallel") == 0)
    edit(first, edit_parallel_masked);
  if (is_among(name, {"task", "taskloop", "taskwait", "target", "parallel", "master", "masked"}))
    edit(first, edit_task_clauses);
  if (!PARSES_OPENMP_52)
    edit_newer_spellings(first, name);
  if (!PARSES_DISPATCH && flag_openmp && strcmp(name, "declare") == 0)
    edit(first, edit_declare_variant);
  if (strcmp(name, "target") == 0)
    edit(first, edit_uses_allocators);
  if (is_among(name, {"for", "simd", "loop", "distribute", "taskloop", "parallel", "target",
                      "teams", "master", "masked", "tile", "unroll"}))
    edit(first, supply_loops);
  if (flag_openmp && strcmp(name, "target") == 0)
    edit(first, edit_maps);
}

static void rewrite(token *t) {
  if (is(t, CPP_EOF)) {
    check_all_ended();
    mark_end_for_threadprivate(t);
  } else if (is(t, CPP_OPEN_SQUARE)) {
    convert_attributes(t);
  } else if (*pragma_name(t) && is(end_of_pragma(t), CPP_PRAGMA_EOL)) {
    rewrite_pragma(t);
  }
}

// ---- Directives that nobody knows ----

static void (*gcc_unknown_pragma)(cpp_reader *, location_t);

static const char *peek_word(cpp_reader *reader, int index) {
  const cpp_token *peeked = cpp_peek_token(reader, index);
  return peeked->type == CPP_NAME ? (const char *)NODE_NAME(peeked->val.node.node) : "";
}

static void on_unknown_pragma(cpp_reader *reader, location_t location) {
  const char *space = peek_word(reader, 0);
  if (strcasecmp(space, "omp") != 0 || leaves_unknown_directives_to_gcc())
    return gcc_unknown_pragma(reader, location);
  auto_vec<const char *> known;
  for (const char *name : names)
    if (name)
      known.safe_push(name);
  warn_about_unknown_directive(location, space, peek_word(reader, 1), &known);
}

// ---- Registering ----

// -E prints a pragma by looking up its number, so it must be in the C family's own table. That
// refuses the name space `omp`, whose names are expanded, but keeps only a pointer to the text.
static unsigned number_for_printing(const char *name) {
  char *space = xstrdup("omp_lite");
  c_register_pragma_with_expansion(space, name, NULL);
  space[strlen("omp")] = '\0';
  for (unsigned number = PRAGMA_FIRST_EXTERNAL;; number++) {
    const char *found_space, *found_name;
    c_pp_lookup_pragma(number, &found_space, &found_name);
    if (found_space == space)
      return number;
  }
}

static void register_pragmas(void *, void *) {
  if (flag_preprocess_only && cpp_get_options(parse_in)->directives_only)
    return; // No macro is expanded, and unknown pragmas are copied.
  for (unsigned i = 0; i < ARRAY_SIZE(added); i++) {
    if (added[i].is_native || !(flag_openmp || added[i].is_simd))
      continue;
    unsigned number = FIRST_OWN_PRAGMA + i;
    names[number] = added[i].name;
    if (flag_preprocess_only)
      number = number_for_printing(added[i].name);
    cpp_register_deferred_pragma(parse_in, "omp", added[i].name, number, true, true);
  }
  if (flag_preprocess_only)
    return;
  for (unsigned number = FIRST_GCC_PRAGMA; number < END_OF_OMP_PRAGMAS; number++) {
    const char *space, *name;
    c_pp_lookup_pragma(number, &space, &name);
    if (strcmp(space, "omp") == 0)
      names[number] = name;
  }
  filter_tokens(rewrite);
  if (flag_openmp) {
    gcc_unknown_pragma = cpp_get_callbacks(parse_in)->def_pragma;
    cpp_get_callbacks(parse_in)->def_pragma = on_unknown_pragma;
  }
}

const device_traits *device_of_file;

void extend_parser(const char *plugin, const device_traits *device) {
  device_of_file = device;
  if (flag_openmp || flag_openmp_simd)
    register_callback(plugin, PLUGIN_PRAGMAS, register_pragmas, NULL);
  if (flag_openmp && lang_GNU_CXX())
    register_callback(plugin, PLUGIN_FINISH_DECL, prepare_for_threadprivate, NULL);
}
