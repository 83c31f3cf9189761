// SPDX-License-Identifier: GPL-3.0-or-later
// `has_device_addr`, which GCC 11 lacks. In C++, GCC 12 crashes on it in a template, and none takes
// a section of a pointer. Each item becomes a marker, with its variable's address and the parts of
// its subscripts.
#include "gcc/bridge.h"

#include "front/rewrite.h"

static void put_subscript(writer *w, span inside) {
  token *colon = find_range_colon(inside);
  for (span part : {(span){inside.first, colon ?: inside.end},
                    (span){colon ? colon->next : inside.end, inside.end}})
    if (!is_empty(part))
      put_integer(w, part);
}

static void put_item(writer *w, span item) {
  span variable = {item.first, find_outside_brackets(item, CPP_OPEN_SQUARE) ?: item.end};
  auto_vec<span, 1> names;
  if (!read_names(variable, &names))
    return;
  for (token *t = variable.end; t != item.end; t = after_group(t))
    if (!is(t, CPP_OPEN_SQUARE))
      return report_expected(t, "',' or ')'");
  w->location = item.first->value.src_loc;
  open_clause(w, MARK_DEVICE_ADDRESS);
  put(w, ",");
  put_address(w, variable);
  put(w, ", %d", (long)(variable.end != item.end));
  for (token *t = variable.end; t != item.end; t = after_group(t))
    put_subscript(w, {t->next, closer_of(t)});
  close_clause(w);
}

static bool is_for_us(const pragma *p) {
  return (!PARSES_OPENMP_51 || lang_GNU_CXX()) && flag_openmp && is_target_region(p);
}

bool has_unparsed_device_addresses(const pragma *p) {
  return is_for_us(p) && clause_named(p, "has_device_addr");
}

// The parser would recover from the mistake, and find the clause after all.
static void drop_malformed_clauses(const pragma *p) {
  for (token *t = p->unread; t != p->last; t = t->next) {
    if (is(t, "has_device_addr")) {
      report_expected(p->unread, "a clause with matching brackets");
      return erase(p->unread, p->last->previous);
    }
  }
}

void edit_device_addresses(pragma *p) {
  if (!is_for_us(p))
    return;
  drop_malformed_clauses(p);
  for (const clause_tokens &c : p->clauses) {
    auto_vec<span, 4> items;
    if (!is(c.name, "has_device_addr") || !c.arguments.first)
      continue;
    writer w = {c.last, p->location};
    if (read_list(c.arguments, "a variable", &items))
      for (span item : items)
        put_item(&w, item);
    erase(c.name, c.last);
  }
}
