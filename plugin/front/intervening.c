// SPDX-License-Identifier: GPL-3.0-or-later
// Code between the loops of a `collapse`. OpenMP lets it run once for each iteration of the whole
// nest, so the inner loop's header moves out past it:
//
//   for (i...) { before; for (j...) body; after; }     for (i...) for (j...) { before; body; after;
//   }
#include "gcc/bridge.h"

#include "front/items.h"
#include "front/nests.h"

struct loop_search {
  token *keyword = NULL;
  int loops = 0;
  bool has_code = false, is_invalid = false;
};

static bool contains(token *first, token *last, const char *word) {
  for (token *t = first; t != last; t = t->next)
    if (is(t, word))
      return true;
  return false;
}

token *confine_continues(token *first, token *last) {
  if (!contains(first, last, "continue"))
    return last;
  writer before = writer_before(first), behind = {last, last->value.src_loc};
  put(&before, "do");
  put(&behind, "while ( 0 ) ;");
  return behind.last;
}

static void check_code(token *first, token *last, loop_search *found) {
  found->has_code |= first != last;
  for (token *t = first; t != last; t = t->next)
    found->is_invalid |= *pragma_name(t) || is_among(word_of(t), {"for", "continue", "goto"});
}

// In the statement at `first`, and the blocks that are directly in it.
static void search(token *first, loop_search *found) {
  token *last = last_of_statement(first);
  if (!last) {
    found->is_invalid = true;
  } else if (is(first, "for") && is(first->next, CPP_OPEN_PAREN)) {
    found->keyword = first;
    found->loops++;
  } else if (is(first, CPP_OPEN_BRACE)) {
    for (token *t = first->next; t != last && !found->is_invalid;
         t = found->is_invalid ? last : last_of_statement(t)->next)
      search(t, found);
  } else {
    check_code(first, last, found);
  }
}

// Out of its loop, the name means something else, which the moved header must not hide.
static void rename_if_captured(token *body, token *keyword) {
  bool is_declared;
  token *variable = loop_variable(keyword, &is_declared), *last = last_of_statement(keyword);
  if (variable && is_declared &&
      (contains(body, keyword, word_of(variable)) ||
       contains(last, last_of_statement(body), word_of(variable))))
    rename_uses({variable, last}, word_of(variable), new_stand_in());
}

// The header is about to move out past the code before it.
static bool header_needs_code(token *body, token *keyword) {
  token *end = closer_of(keyword->next);
  for (token *t = body; t != keyword; t = t->next) {
    bool is_set = is(t, CPP_NAME) && is(t->next, CPP_EQ) && !is(t->previous, CPP_DOT) &&
                  !is(t->previous, CPP_DEREF);
    if (is_set && contains(keyword, end, word_of(t))) {
      error_at(
          t->value.src_loc,
          "%qs is set between two collapsed loops, so cannot be in the header of the inner one",
          word_of(t));
      return true;
    }
  }
  return false;
}

// The parser reports what is left imperfect.
static void sink_below(token *keyword, int depth) {
  if (depth < 2 || !is(keyword, "for") || !is(after(keyword), CPP_OPEN_PAREN) ||
      !closer_of(keyword->next))
    return;
  token *body = after_group(keyword->next);
  loop_search found;
  search(body, &found);
  if (found.is_invalid || found.loops != 1 ||
      (found.has_code && header_needs_code(body, found.keyword)))
    return;
  sink_below(found.keyword, depth - 1);
  if (!found.has_code)
    return;
  token *last = last_of_statement(found.keyword), *inner = found.keyword;
  writer w = writer_before(body);
  for (int level = 1; level < depth && is(inner, "for"); level++) {
    rename_if_captured(body, inner);
    token *header_end = closer_of(inner->next), *next = header_end->next;
    put_afresh(&w, {inner, next});
    erase(inner, header_end);
    for (inner = next;
         level + 1 < depth && (is(inner, CPP_OPEN_BRACE) || is(inner, CPP_SEMICOLON));)
      inner = inner->next;
  }
  confine_continues(inner, last_of_statement(inner) ?: last);
}

void sink_intervening_code(const pragma *p, int depth) {
  const clause_tokens *ordered = clause_named(p, "ordered");
  bool needs_perfect_nest =
      (ordered && ordered->arguments.first) || contains(p->first, p->last, "inscan");
  if (!PARSES_PRESENT && !needs_perfect_nest)
    sink_below(after(p->last), depth);
}

void find_loops_behind_code(vec<token *> *keywords, unsigned depth) {
  while (PARSES_PRESENT && !keywords->is_empty() && keywords->length() < depth) {
    token *header = after(keywords->last());
    loop_search found;
    if (is(header, CPP_OPEN_PAREN) && closer_of(header))
      search(after_group(header), &found);
    if (found.is_invalid || found.loops != 1)
      return;
    keywords->safe_push(found.keyword);
  }
}
