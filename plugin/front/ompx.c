// SPDX-License-Identifier: GPL-3.0-or-later
// Clang's clauses for kernels: ompx_bare, ompx_attribute and ompx_dyn_cgroup_mem. Each becomes
// markers on the `target`, and so do `dyn_groupprivate` and the sizes of a bare kernel.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "ir/names.h"
#include "front/rewrite.h"

static location_t location_of(const clause_tokens *c) {
  return c->name->value.src_loc;
}

static bool is_target_teams(const pragma *p) {
  return is_target_region(p) && is(p->first->next, "teams") &&
         !is_among(word_of(p->first->next->next), {"distribute", "loop"});
}

static bool check_is_only(const pragma *p, const clause_tokens *c) {
  if (clause_named(p, word_of(c->name)) == c)
    return true;
  error_at(location_of(c), "too many %qs clauses", word_of(c->name));
  return false;
}

static bool check_has_arguments(const clause_tokens *c) {
  if (!c->arguments.first)
    expected(c->name->next, "'('");
  return c->arguments.first;
}

// ---- ompx_bare ----

static bool is_size(const clause_tokens *c) {
  return is(c->name, "num_teams") || is(c->name, "thread_limit");
}

static void check_bare(const pragma *p, const clause_tokens *c) {
  if (!is_target_teams(p))
    error_at(location_of(c), "%<ompx_bare%> is valid only on %<target teams%>");
  else if (c->arguments.first)
    error_at(location_of(c), "%<ompx_bare%> takes no arguments");
  else if (check_is_only(p, c) &&
           !(clause_named(p, "num_teams") && clause_named(p, "thread_limit")))
    error_at(location_of(c), "%<ompx_bare%> needs both %<num_teams%> and %<thread_limit%>");
}

static void put_sizes(writer *w, const clause_tokens *c) {
  enum { DIMENSIONS = 3 };
  auto_vec<span, DIMENSIONS> sizes;
  if (!check_has_arguments(c) || !read_list(c->arguments, "an expression", &sizes))
    return;
  if (sizes.length() > DIMENSIONS)
    return error_at(location_of(c), "%qs takes at most three expressions", word_of(c->name));
  for (unsigned i = 0; i < sizes.length(); i++) {
    open_clause(w, is(c->name, "num_teams") ? MARK_GRID : MARK_BLOCK);
    put_integer(w, sizes[i]);
    put(w, ", %d", (long)i);
    close_clause(w);
  }
}

// GCC 11 would take the commas for operators.
static void refuse_list(const clause_tokens *c) {
  auto_vec<span, 4> sizes;
  split_list(c->arguments, &sizes);
  if (sizes.length() == 1 || find_outside_brackets(c->arguments, CPP_COLON))
    return;
  error_at(location_of(c), "%qs takes a list only with %<ompx_bare%>", word_of(c->name));
  erase(sizes[0].end, c->arguments.end->previous);
}

// ---- ompx_attribute ----

static const struct kernel_attribute {
  const char *name;
  unsigned fewest, most; // Of its arguments.
  marker_tag tag;
} kernel_attributes[] = {{"launch_bounds", 1, 2, MARK_LAUNCH_BOUNDS},
                         {"amdgpu_flat_work_group_size", 2, 2, MARK_ONLY_PARSED},
                         {"amdgpu_waves_per_eu", 1, 2, MARK_ONLY_PARSED}};

static const kernel_attribute *find_attribute(const token *name) {
  for (const kernel_attribute &row : kernel_attributes)
    if (is(name, row.name) || is(name, phrase("__%s__", row.name)))
      return &row;
  warning_at(name->value.src_loc, OPT_Wattributes,
             "%qs is ignored: %<ompx_attribute%> takes only %<launch_bounds%>, "
             "%<amdgpu_flat_work_group_size%> and %<amdgpu_waves_per_eu%>",
             word_of(name));
  return NULL;
}

// With no writer, it is only checked.
static void put_attribute(writer *w, span item) {
  bool is_qualified = is(item.first, CPP_NAME) && is(item.first->next, CPP_SCOPE);
  clause_tokens c;
  if (!read_clause(is_qualified ? item.first->next->next : item.first, &c) ||
      c.last->next != item.end)
    return (void)expected(is(c.name, CPP_NAME) && c.last ? c.last->next : c.name, "an attribute");
  const kernel_attribute *row = find_attribute(c.name);
  auto_vec<span, 4> arguments;
  if (!row || (!is_empty(c.arguments) && !read_list(c.arguments, "an expression", &arguments)))
    return;
  if (!IN_RANGE(arguments.length(), row->fewest, row->most))
    return error_at(location_of(&c), "wrong number of arguments for the attribute %qs", row->name);
  if (!w)
    return;
  open_clause(w, row->tag);
  for (span argument : arguments)
    put_integer(w, argument);
  close_clause(w);
}

static void put_attributes(writer *w, span rest) {
  do {
    bool is_gnu = is(rest.first, "__attribute__") || is(rest.first, "__attribute");
    token *outer = is_gnu ? rest.first->next : rest.first;
    cpp_ttype opener = is_gnu ? CPP_OPEN_PAREN : CPP_OPEN_SQUARE;
    if (!is(outer, opener) || !is(outer->next, opener) ||
        closer_of(outer->next)->next != closer_of(outer))
      return (void)expected(rest.first, "'__attribute__((...))' or '[[...]]'");
    auto_vec<span, 4> items;
    split_list({outer->next->next, closer_of(outer->next)}, &items);
    for (span item : items)
      if (!is_empty(item))
        put_attribute(w, item);
    rest.first = after_group(outer);
    rest.first = is(rest.first, CPP_COMMA) ? rest.first->next : rest.first;
  } while (!is_empty(rest));
}

// ---- The directive ----

static void put_team_memory(writer *w, const pragma *p, const clause_tokens *c) {
  if (!is_target_region(p))
    return error_at(location_of(c), "%<ompx_dyn_cgroup_mem%> is valid only on %<target%>");
  if (!check_has_arguments(c) || !check_is_only(p, c) || !check_one_expression(c))
    return;
  open_clause(w, MARK_TEAM_MEMORY);
  put_integer(w, c->arguments);
  close_clause(w);
}

static void put_group_memory(writer *w, const pragma *p, const clause_tokens *c) {
  if (strcmp(p->name, "teams") == 0)
    sorry_at(location_of(c), "%<dyn_groupprivate%> is only implemented on %<target%>");
  else if (!is_target_region(p))
    error_at(location_of(c), "%<dyn_groupprivate%> is valid only on %<target%> and %<teams%>");
  else if (clause_named(p, "ompx_dyn_cgroup_mem"))
    error_at(location_of(c), "%<dyn_groupprivate%> cannot be used with %<ompx_dyn_cgroup_mem%>");
  else if (check_has_arguments(c) && check_is_only(p, c))
    put_dyn_groupprivate(w, c);
}

// Returns whether it is one of ours.
static bool put_extension(writer *w, const pragma *p, const clause_tokens *c) {
  bool is_bare = clause_named(p, "ompx_bare");
  if (is(c->name, "ompx_bare")) {
    check_bare(p, c);
  } else if (is(c->name, "ompx_dyn_cgroup_mem")) {
    put_team_memory(w, p, c);
  } else if (is(c->name, "dyn_groupprivate")) {
    put_group_memory(w, p, c);
  } else if (is(c->name, "ompx_attribute")) {
    if (check_has_arguments(c))
      put_attributes(is_target_region(p) ? w : NULL, c->arguments);
  } else if (is_size(c) && is_bare) {
    if (is_target_teams(p) && check_is_only(p, c))
      put_sizes(w, c);
  } else {
    if (is_size(c))
      refuse_list(c);
    return false;
  }
  return true;
}

// The commas around a clause go with it, as none may come first.
void edit_kernel_clauses(pragma *p) {
  for (const clause_tokens &c : p->clauses) {
    writer w = {c.last, location_of(&c)};
    if (!put_extension(&w, p, &c))
      continue;
    if (is(w.last->next, CPP_COMMA))
      erase(w.last->next, w.last->next);
    erase(is(c.name->previous, CPP_COMMA) ? c.name->previous : c.name, c.last);
  }
}
