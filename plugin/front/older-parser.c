// SPDX-License-Identifier: GPL-3.0-or-later
// The forms of clauses from OpenMP 5.1 that only GCC 11 lacks. A modifier goes in a marker, with
// the clause's value, and the parser gets another value of the right type.
#include "gcc/bridge.h"

#include "front/rewrite.h"

static void edit_division(const clause_tokens *c) {
  token *first = c->arguments.first;
  if (!is(first, "strict") || !is(first->next, CPP_COLON))
    return;
  clause_tokens amount = *c;
  amount.arguments.first = first->next->next;
  writer w = {c->last, first->value.src_loc};
  if (check_one_expression(&amount)) {
    put(&w, "% ( ( %m", (span){c->name, c->name->next}, MARK_STRICT);
    put_integer(&w, amount.arguments);
    put(&w, ") , 1 ) )");
  }
  erase(c->name, c->last);
}

// False if they are in the older form, or are malformed.
static bool read_allocate_modifiers(span s, span *allocator, span *alignment) {
  auto_vec<span, 2> modifiers;
  split_list(s, &modifiers);
  for (span modifier : modifiers) {
    clause_tokens c;
    if (is_empty(modifier) || !read_clause(modifier.first, &c) || c.last->next != modifier.end ||
        is_empty(c.arguments) || !is_among(word_of(c.name), {"allocator", "align"}))
      return false;
    span *slot = is(c.name, "align") ? alignment : allocator;
    if (slot->first)
      return false;
    *slot = c.arguments;
  }
  return true;
}

static void edit_allocate_clause(const clause_tokens *c) {
  token *colon = find_range_colon(c->arguments);
  span allocator = {}, alignment = {};
  if (!colon || !read_allocate_modifiers({c->arguments.first, colon}, &allocator, &alignment))
    return;
  writer w = {c->last, c->name->value.src_loc};
  put(&w, "allocate ( (");
  if (alignment.first) {
    put(&w, "%m", MARK_ALIGN);
    put_integer(&w, alignment);
    put(&w, allocator.first ? ", ( % ) ) ," : ") ,", allocator);
  }
  put(&w, allocator.first ? "( % )" : "omp_null_allocator", allocator);
  put(&w, ") % )", (span){colon, c->last});
  erase(c->name, c->last);
}

static void edit_thread_limit(const clause_tokens *c) {
  writer w = {c->last, c->name->value.src_loc};
  if (check_one_expression(c)) {
    open_clause(&w, MARK_THREAD_LIMIT);
    put_integer(&w, c->arguments);
    close_clause(&w);
  }
  erase(c->name, c->last);
}

void edit_for_older_parser(pragma *p) {
  for (const clause_tokens &c : p->clauses) {
    if (is_empty(c.arguments))
      continue;
    if (is(c.name, "grainsize") || is(c.name, "num_tasks")) {
      edit_division(&c);
    } else if (is(c.name, "allocate")) {
      edit_allocate_clause(&c);
    } else if (is_target_region(p) && is(c.name, "thread_limit") && !has_leaf(p, {"teams"})) {
      edit_thread_limit(&c);
    } else if (is_target_region(p) && is(c.name, "in_reduction")) {
      sorry_at(c.name->value.src_loc, "%<in_reduction%> on %<target%> needs GCC 12 or later");
      erase_item({c.name, c.last->next});
    }
  }
}
