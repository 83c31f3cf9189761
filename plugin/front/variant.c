// SPDX-License-Identifier: GPL-3.0-or-later
// The `dispatch` selector and `adjust_args` on `declare variant`. A declaration has no place for a
// marker, so both are coded in the value of a `user` condition, which gcc/selectors.c decodes. And
// the trait `requires`.
#include "gcc/bridge.h"

#include "front/rewrite.h"
#include "front/selector.h"

// Finds `name = { traits }` in a context selector.
static bool find_set(const clause_tokens *match, const char *name, span *set, span *traits) {
  auto_vec<span, 4> sets;
  split_list({match->name->next->next, match->last}, &sets);
  for (span s : sets) {
    if (!is(s.first, name) || !is(s.first->next, CPP_EQ))
      continue;
    token *brace = s.first->next->next;
    *set = s;
    *traits = {brace->next, s.end->previous};
    return is(brace, CPP_OPEN_BRACE) && after_group(brace) == s.end;
  }
  return false;
}

bool find_trait(const pragma *p, const char *set, const char *name, clause_tokens *trait) {
  const clause_tokens *match = clause_named(p, "match");
  span whole, traits;
  if (!match || is_empty(match->arguments) || !find_set(match, set, &whole, &traits))
    return false;
  for (token *t = traits.first; t != traits.end; t = after_group(t))
    if (is(t, name) && read_clause(t, trait) && !is_empty(trait->arguments))
      return true;
  return false;
}

span properties_of(const clause_tokens *trait) {
  token *first = trait->arguments.first;
  bool has_score = is(first, "score") && is(first->next, CPP_OPEN_PAREN) &&
                   is(after_group(first->next), CPP_COLON);
  return {has_score ? after_group(first->next)->next : first, trait->last};
}

// No GCC takes the trait `requires` here. Where it is met, one that always matches takes its place.
void edit_required_traits(pragma *p) {
  clause_tokens required, vendor;
  auto_vec<trait_tokens, 4> traits, implementation;
  if (!is(p->first->next, "variant") || !find_trait(p, "implementation", "requires", &required))
    return;
  if (read_selector(clause_named(p, "match")->arguments, &traits))
    for (const trait_tokens &t : traits)
      if (is_among(t.set, {"implementation"}))
        implementation.safe_push(t);
  if (implementation.is_empty() || judge_selector(implementation, OUTSIDE_FUNCTIONS) == NEVER)
    return erase(p->first, p->last);
  span properties = properties_of(&required);
  if (!find_trait(p, "implementation", "vendor", &vendor)) {
    writer w = writer_before(properties.first);
    put(&w, "gnu");
    erase(properties.first, properties.end->previous);
    return respell(required.name, "vendor");
  }
  if (properties.first != required.arguments.first)
    sorry_at(required.name->value.src_loc, "%<requires%> cannot have a score beside %<vendor%>");
  erase_item({required.name, required.last->next});
}

static bool take_dispatch_trait(const clause_tokens *match) {
  span set, traits;
  auto_vec<span, 4> constructs;
  if (!find_set(match, "construct", &set, &traits))
    return false;
  split_list(traits, &constructs);
  for (span construct : constructs) {
    if (!is_only(construct, "dispatch"))
      continue;
    if (construct.end != traits.end)
      sorry_at(construct.first->value.src_loc, "%<dispatch%> must be the last of the constructs");
    erase_item(constructs.length() == 1 ? set : construct);
    return true;
  }
  return false;
}

static void put_code(const clause_tokens *match, long code) {
  span set, traits;
  clause_tokens condition;
  writer w = writer_before(match->last);
  if (!find_set(match, "user", &set, &traits)) {
    if (!is(w.last, CPP_OPEN_PAREN))
      put(&w, ",");
    return put(&w, "user = { condition ( %d ) }", code);
  }
  if (!read_clause(traits.first, &condition) || is_empty(condition.arguments))
    return;
  token *first = condition.arguments.first;
  if (is(first, "score") && is(first->next, CPP_OPEN_PAREN)) {
    token *next = after_group(first->next);
    if (is(next, CPP_NAME) || is(next, CPP_NUMBER))
      return; // The parser reports the missing colon.
    first = is(next, CPP_COLON) ? next->next : first;
  }
  w = writer_before(first);
  put(&w, "(");
  w = writer_before(condition.last);
  put(&w, ") ? %d : 0", code | HAS_OWN_CONDITION);
}

// ---- adjust_args ----

static bool mentions(span parameter, const char *name) {
  for (token *t = parameter.first; t != parameter.end && !is(t, CPP_EQ); t = t->next)
    if (is(t, name))
      return true;
  return false;
}

// Other pragmas may come first.
int parameter_number(const pragma *p, const char *name) {
  for (token *t = after(p->last);
       !is(t, CPP_SEMICOLON) && !is(t, CPP_OPEN_BRACE) && !is(t, CPP_EOF);
       t = is(t, CPP_PRAGMA) ? end_of_pragma(t) : after_group(t)) {
    auto_vec<span, 8> parameters;
    if (token *closer = is(t, CPP_OPEN_PAREN) ? closer_of(t) : NULL)
      split_list({t->next, closer}, &parameters, true);
    for (unsigned i = 0; i < parameters.length(); i++)
      if (mentions(parameters[i], name))
        return i + 1;
  }
  return 0;
}

long read_adjust_args(const pragma *p, const clause_tokens *c) {
  token *kind = c->arguments.first;
  auto_vec<span, 4> items;
  long pointers = 0;
  if (is(kind, "need_device_addr")) {
    sorry_at(kind->value.src_loc, "with this GCC, %<need_device_addr%> is not implemented");
    return 0;
  }
  if (!is(kind, "nothing") && !is(kind, "need_device_ptr"))
    return expected(kind, "'nothing' or 'need_device_ptr'");
  if (!is(kind->next, CPP_COLON))
    return expected(kind->next, "':'");
  if (!read_list({kind->next->next, c->last}, "a parameter", &items))
    return 0;
  for (span item : items) {
    bool is_name = is(item.first, CPP_NAME) && item.first->next == item.end;
    int number = is_name ? parameter_number(p, word_of(item.first)) : literal_value(item);
    if (find_range_colon(item))
      sorry_at(item.first->value.src_loc, "with this GCC, %<adjust_args%> takes no range");
    else if (number < 1)
      expected(item.first, "the name or number of a parameter");
    else if (number > MAX_ADJUSTED)
      sorry_at(item.first->value.src_loc, "only the first %d parameters can be adjusted",
               MAX_ADJUSTED);
    else if (is(kind, "need_device_ptr"))
      pointers |= 1L << (number - 1);
  }
  return pointers;
}

void edit_declare_variant(pragma *p) {
  const clause_tokens *match = clause_named(p, "match");
  if (!is(p->first->next, "variant") || !match || is_empty(match->arguments))
    return;
  bool is_dispatched = take_dispatch_trait(match);
  long code = DISPATCH_CODE;
  for (const clause_tokens &c : p->clauses) {
    if (!is(c.name, "adjust_args") || !c.arguments.first)
      continue;
    if (!is_dispatched)
      error_at(c.name->value.src_loc, "%<adjust_args%> needs the %<dispatch%> construct selector");
    else
      code |= read_adjust_args(p, &c);
    erase(c.name, c.last);
  }
  if (!is_dispatched)
    return;
  put_code(match, code);
  for (token *t = p->first->next; t != p->last; t = after_group(t)) // Older parsers take none here.
    if (is(t, CPP_COMMA))
      erase(t, t);
}
