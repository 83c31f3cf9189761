// SPDX-License-Identifier: GPL-3.0-or-later
// Sends each directive of a Fortran file to the code that rewrites it, before the parser starts.
#include "gcc/bridge.h"

#include "fortran-front/fortran-front.h"
#include "fortran-front/rewrite.h"

const device_traits *device_of_fortran;
bool fortran_has_extensions;

static void erase_nothing(split_directive *d) {
  has_valid_clauses(d, {});
  erase_statement(d->stmt);
}

// Each directive takes its own away.
static void erase_stray_end(split_directive *d) {
  if (!seen_error())
    error_at(d->location, "this %qs does not follow the end of such a construct", d->name);
  erase_statement(d->stmt);
}

static const struct added_directive {
  const char *name;
  bool is_native;
  bool is_simd; // -fopenmp-simd is enough.
  void (*rewrite)(split_directive *d);
} added[] = {
    {"tile", GFORTRAN_PARSES_TILE, true, rewrite_loop_nest},
    {"unroll", GFORTRAN_PARSES_TILE, true, rewrite_loop_nest},
    {"interchange", false, true, rewrite_loop_nest},
    {"reverse", false, true, rewrite_loop_nest},
    {"stripe", false, true, rewrite_loop_nest},
    {"split", false, true, rewrite_loop_nest},
    {"fuse", false, true, rewrite_loop_nest},
    {"declare mapper", false, false, declare_mapper},
    {"allocate", GFORTRAN_PARSES_ALLOCATE, false, rewrite_allocate},
    {"allocators", GFORTRAN_PARSES_ALLOCATE, false, rewrite_allocators},
    {"dispatch", GFORTRAN_PARSES_DISPATCH, false, rewrite_dispatch},
    {"interop", GFORTRAN_PARSES_DISPATCH, false, rewrite_interop},
    {"assume", GFORTRAN_PARSES_52, true, rewrite_assume},
    {"assumes", GFORTRAN_PARSES_52, false, rewrite_assumes},
    {"nothing", false, true, erase_nothing},
    {"metadirective", GFORTRAN_PARSES_METADIRECTIVE, false, rewrite_metadirective},
    {"begin metadirective", GFORTRAN_PARSES_METADIRECTIVE, false, rewrite_metadirective},
    {"requires", false, false, rewrite_requires},
    {"taskgraph", false, false, rewrite_taskgraph},
    {"groupprivate", false, false, rewrite_groupprivate},
    {"workdistribute", false, false, rewrite_workdistribute},
    {"teams workdistribute", false, false, rewrite_workdistribute},
    {"target teams workdistribute", false, false, rewrite_workdistribute},
    {"declare induction", false, true, declare_induction},
    {"task_iteration", false, false, refuse_stray_task_iteration},
};

static const added_directive *find_added(const char *name) {
  for (const added_directive &row : added)
    if (strcmp(row.name, name) == 0 && !row.is_native && (flag_openmp || row.is_simd))
      return &row;
  return NULL;
}

static void edit(statement *s, void (*editor)(split_directive *d)) {
  split_directive d;
  parse_directive(s, &d);
  editor(&d);
}

static void refuse_kernel_clauses(split_directive *d) {
  for (clause_text &c : d->clauses) {
    if (is_one_of(c.name, {"ompx_bare", "ompx_attribute", "ompx_dyn_cgroup_mem"})) {
      sorry_at(location_of_part(d->stmt, c.whole), "%qs is not implemented in Fortran", c.name);
      set_clause(d, &c, {});
    }
  }
}

static void edit_target_clauses(statement *s) {
  edit(s, refuse_kernel_clauses);
  edit(s, apply_mappers);
  edit(s, rewrite_repeated_items);
  edit(s, rewrite_dyn_groupprivate);
  edit(s, supply_map_types); // A newer gfortran still needs one after a modifier.
  if (!GFORTRAN_PARSES_52) {
    edit(s, rewrite_device_clause);
    edit(s, rewrite_component_update);
    edit(s, rewrite_device_addresses);
  }
  edit(s, rewrite_uses_allocators);
  if (!GFORTRAN_PARSES_PRESENT)
    edit(s, rewrite_present);
}

static void edit_loops(statement *s) {
  if (!GFORTRAN_PARSES_IMPERFECT)
    edit(s, sink_intervening_code);
  if (!GFORTRAN_PARSES_52)
    edit(s, rewrite_dependent_bounds);
  edit(s, rewrite_loop_nest);
}

static void edit_declaration(statement *s, const char *name) {
  if (!GFORTRAN_PARSES_INDIRECT && strcmp(name, "declare target") == 0)
    edit(s, remove_indirect);
  if (!GFORTRAN_PARSES_DISPATCH && strcmp(name, "declare variant") == 0)
    edit(s, rewrite_declare_variant);
}

static bool takes_any_block(const char *name) {
  return is_one_of(name, {"critical", "masked", "master", "ordered", "parallel", "parallel masked",
                          "parallel master", "scope", "single", "target", "target data",
                          "target parallel", "target teams", "task", "taskgroup", "teams"});
}

static void edit_older_construct(statement *s, const char *name) {
  if (!s->text.first)
    return;
  if (takes_any_block(name) &&
      !(strcmp(name, "ordered") == 0 && find_word(s->text, "depend").first))
    edit(s, loosen_block);
  if (GFORTRAN_PARSES_51)
    edit(s, rewrite_allocate_clauses);
  if (strcmp(name, "depobj") == 0)
    edit(s, respell_destroy);
  else if (!GFORTRAN_PARSES_52 && strcmp(name, "scope") == 0)
    edit(s, rewrite_scope);
  else if (!GFORTRAN_PARSES_51 && strcmp(name, "masked") == 0)
    edit(s, rewrite_masked);
}

static bool may_vanish(const char *name) {
  return strcmp(name, "nothing") == 0 || (has_leaf(name, "metadirective") && find_added(name));
}

statement *settled_after(const statement *s) {
  while (may_vanish(directive_name_of(following(s)))) {
    edit(following(s), find_added(directive_name_of(following(s)))->rewrite);
  }
  return following(s);
}

// What has to be done before the directives above `s` are rewritten.
static void prepare_directive(statement *s) {
  if (flag_openmp && startswith(directive_name_of(s), "end "))
    edit(s, move_condition_to_start);
  while (*directive_name_of(s) && (has_apply_clause(s) || is_unprepared_sequence(s)))
    edit(s, has_apply_clause(s) ? replace_applied : prepare_sequence);
}

static void edit_newest_clauses(statement *s, const char *name) {
  edit(s, respell_newest);
  if (flag_openmp || has_leaf(name, "simd"))
    edit(s, rewrite_inductions);
  if (!flag_openmp || startswith(name, "end "))
    return;
  if (has_leaf(name, "loop"))
    edit(s, rewrite_concurrent_loop);
  edit(s, rewrite_parts);
  if (has_leaf(name, "parallel"))
    edit(s, rewrite_team_size);
  if (is_one_of(name, {"task", "taskwait"}) || has_leaf(name, "taskloop") ||
      has_leaf(name, "target"))
    edit(s, rewrite_task_clauses);
  if (has_leaf(name, "teams"))
    edit(s, rewrite_teams_condition);
  if (strcmp(name, "atomic") == 0)
    edit(s, rewrite_atomic);
  edit(s, rewrite_defaults); // After rewrite_task_clauses, which may put a task in front.
}

static bool is_newer_compound(statement *s) {
  split_directive d;
  parse_directive(s, &d);
  return has_newer_compound(&d);
}

static void rewrite_directive(statement *s) {
  while (s->text.first && is_newer_compound(s))
    edit(s, rewrite_compound);
  while (s->text.first && has_conditional_clause(s))
    edit(s, replace_conditional_clause);
  prepare_directive(s); // It may be the variant of a metadirective.
  const char *name = directive_name_of(s);
  if (!*name)
    return;
  edit_newest_clauses(s, name);
  if (const added_directive *row = find_added(name)) {
    edit(s, row->rewrite);
    if (s->text.first && (may_vanish(name) || has_leaf(name, "workdistribute") ||
                          is_one_of(name, {"dispatch", "interop"})))
      rewrite_directive(s);
    return;
  }
  if (startswith(name, "end ") && find_added(name + strlen("end ")))
    return edit(s, erase_stray_end);
  if (flag_openmp && startswith(name, "target"))
    edit_target_clauses(s);
  if (!GFORTRAN_PARSES_52)
    edit(s, respell_directive);
  if (is_loop_directive(name) && (flag_openmp || has_leaf(name, "simd") || has_leaf(name, "loop")))
    edit_loops(s);
  if (!GFORTRAN_PARSES_IMPERFECT && strcmp(name, "scan") == 0)
    edit(s, rewrite_scan);
  if (flag_openmp && startswith(name, "declare"))
    edit_declaration(s, name);
  else if (flag_openmp && !GFORTRAN_PARSES_ALLOCATE)
    edit_older_construct(s, name);
}

// A quick test, which may err towards yes.
static bool may_be_newer(statement *s) {
  split_directive d;
  parse_directive(s, &d);
  const char *name = d.name;
  if (has_newest_name(&d) || has_newer_compound(&d) || has_newer_default(&d) ||
      has_constant_switch(&d) || has_leaf(name, "loop") || strcmp(name, "atomic") == 0 ||
      (has_leaf(name, "teams") && clause_called(&d, "if")))
    return true;
  for (const char *word : {"%",          "apply(",  "reduction(",   "simd(",      "combiner(",
                           "induction(", "local(",  "memscope(",    "mergeable(", "message(",
                           "nogroup(",   "nowait(", "num_threads(", "original(",  "replayable",
                           "safesync",   "saved:",  "severity(",    "threadset",  "transparent",
                           "untied("})
    if (strstr(spelling_of(s->text), word))
      return true;
  if (find_added(name) || (startswith(name, "end ") && find_added(name + strlen("end "))))
    return true;
  if (startswith(name, "target") || startswith(name, "end "))
    return startswith(name, "target");
  if (!GFORTRAN_PARSES_ALLOCATE && takes_any_block(name))
    return true;
  for (const char *word : {"allocate", "collapse", "destroy", "indirect", "scan", "variant"})
    if (!GFORTRAN_PARSES_DISPATCH && strstr(spelling_of(s->text), word))
      return true;
  for (const char *word :
       {"nowait", "copyprivate", "linear", "doacross", "enter", "inoutset", "omp_all_memory"})
    if (!GFORTRAN_PARSES_52 && strstr(spelling_of(s->text), word))
      return true;
  return false;
}

static bool has_newer_directives(void) {
  for (statement *s = following(read_statements(true)); s; s = following(s))
    if (may_be_newer(s))
      return true;
  return false;
}

static void rewrite_source(void *, void *) {
  if (flag_openmp)
    take_back_refusals(fortran_has_extensions);
  bool needs_routines = flag_openmp && mentions_newer_routines();
  if (needs_routines || has_newer_directives()) {
    statement *list = read_statements(false);
    if (needs_routines)
      declare_newer_routines(list);
    for (statement *s = following(list); s; s = following(s))
      prepare_directive(s);
    for (statement *s = following(list); s; s = following(s))
      if (*directive_name_of(s))
        rewrite_directive(s);
    erase_mappers();
    erase_inductors();
    write_statements(list);
  }
  release_text();
}

void extend_fortran_parser(const char *plugin, const device_traits *device, bool has_extensions) {
  fortran_has_extensions = has_extensions;
  device_of_fortran = device;
  if (flag_openmp || flag_openmp_simd)
    register_callback(plugin, PLUGIN_START_UNIT, rewrite_source, NULL);
}
