// SPDX-License-Identifier: GPL-3.0-or-later
// `uses_allocators` on `target`, as `(a, b(traits))` or `(memspace(m), traits(t): a; ...)`. Each
// allocator becomes a marker.
#include "gcc/bridge.h"

#include "front/rewrite.h"

struct allocator {
  span name, space, traits;
};

static bool is_predefined(span name) {
  const char *word = word_of(name.end->previous);
  return strcmp(word, "omp_null_allocator") == 0 ||
         ((startswith(word, "omp_") || startswith(word, "ompx_")) && strstr(word, "_mem_alloc"));
}

static bool check_one_name(span s) {
  auto_vec<span, 2> names;
  return read_names(s, &names) && (names.length() == 1 || expected(names[0].end, "')'"));
}

static bool read_modifiers(span list, allocator *a) {
  auto_vec<span, 2> modifiers;
  split_list(list, &modifiers);
  for (span modifier : modifiers) {
    clause_tokens c;
    bool is_whole =
        read_clause(modifier.first, &c) && c.last->next == modifier.end && c.arguments.first;
    span *operand = is(c.name, "memspace") ? &a->space : is(c.name, "traits") ? &a->traits : NULL;
    if (!is_whole || !operand || operand->first)
      return expected(modifier.first, "at most one each of 'memspace(...)' and 'traits(...)'");
    *operand = c.arguments;
    if (!check_one_name(*operand))
      return false;
  }
  return true;
}

static void put_allocator(writer *w, const allocator *a) {
  w->location = a->name.first->value.src_loc;
  if (is_predefined(a->name)) {
    if (a->space.first || a->traits.first)
      error_at(w->location, "a predefined allocator takes no memory space and no traits");
    open_clause(w, MARK_ONLY_PARSED);
    put(w, ", %", a->name);
  } else {
    open_clause(w, MARK_ALLOCATOR);
    put(w, ", & ( % )", a->name);
    put(w, a->space.first ? ", %" : ", 0", a->space);
    put(w, a->traits.first ? ", & ( % )" : ", 0", a->traits);
  }
  close_clause(w);
}

static void put_allocators(writer *w, span group) {
  allocator modified = {};
  auto_vec<span, 4> items;
  token *colon = find_outside_brackets(group, CPP_COLON);
  if ((colon && !read_modifiers({group.first, colon}, &modified)) ||
      !read_list({colon ? colon->next : group.first, group.end}, "an allocator", &items))
    return;
  for (span item : items) {
    allocator a = modified;
    a.name = item;
    token *open = colon ? NULL : find_outside_brackets(item, CPP_OPEN_PAREN);
    if (open && after_group(open) == item.end) {
      a.name.end = open;
      a.traits = {open->next, item.end->previous};
    }
    if (check_one_name(a.name) && (!a.traits.first || check_one_name(a.traits)))
      put_allocator(w, &a);
  }
}

void edit_uses_allocators(pragma *p) {
  if (!is_target_region(p))
    return;
  for (const clause_tokens &c : p->clauses) {
    if (!is(c.name, "uses_allocators") || !c.arguments.first)
      continue;
    writer w = {c.last, p->location};
    span rest = c.arguments;
    while (token *semicolon = find_outside_brackets(rest, CPP_SEMICOLON)) {
      put_allocators(&w, {rest.first, semicolon});
      rest.first = semicolon->next;
    }
    put_allocators(&w, rest);
    erase(c.name, c.last);
  }
}
