// SPDX-License-Identifier: GPL-3.0-or-later
// The newer forms of `map`, `to` and `from`. What they need declared goes in a block
// around the construct. Modifiers that the parser lacks go in a marker there, which names the two
// variables that stand on either side of the item:
//
//   { char a, b; MARKER(MAP_MODIFIERS, &a, &b, present, delete, "mapper", iterators...);
//     #pragma omp target map(a) map(to: item) map(b)
//     statement }
#include "gcc/bridge.h"

#include "ir/region.h"
#include "ir/names.h"
#include "front/items.h"
#include "front/rewrite.h"
#include "target/target.h"

enum construct_kind { MAPS_BLOCK, ENTERS_DATA, EXITS_DATA, UPDATES_DATA };

struct map_clause {
  const clause_tokens *tokens;
  token *type = NULL, *present = NULL, *deletes = NULL;
  token *needless = NULL; // A modifier that asks for what happens anyway, if it is allowed.
  token *unimplemented = NULL;
  span mapper = {}, iterators = {}, list;
  auto_vec<span, 4> others; // The modifiers that are left to the parser.
};

struct map_editor {
  construct_kind kind;
  writer *setup;
  bool is_mapper;
  sibling_items *siblings;
};

// By the word after `target`.
static construct_kind kind_of(const token *word) {
  return is(word, "enter")    ? ENTERS_DATA
         : is(word, "exit")   ? EXITS_DATA
         : is(word, "update") ? UPDATES_DATA
                              : MAPS_BLOCK;
}

// ---- Reading ----

// And iterators, as our mappers cannot be applied under the parser's.
static bool leaves_mappers_to_gcc(void) {
  return PARSES_MAPPERS && !has_mappers();
}

static bool take_once(span *slot, const clause_tokens *modifier) {
  if (slot->first) {
    error_at(modifier->name->value.src_loc, "too many %qs modifiers", word_of(modifier->name));
    return false;
  }
  *slot = modifier->arguments;
  return !is_empty(*slot) || expected(modifier->last, "its argument");
}

static bool read_modifier(const clause_tokens *modifier, map_clause *m) {
  token *name = modifier->name;
  if (is(name, "iterator") && modifier->arguments.first)
    return take_once(&m->iterators, modifier);
  if (is(name, "mapper") && modifier->arguments.first && !leaves_mappers_to_gcc())
    return take_once(&m->mapper, modifier) &&
           (is_only(m->mapper, word_of(m->mapper.first)) && is(m->mapper.first, CPP_NAME)
                ? true
                : expected(m->mapper.first, "the name of a mapper"));
  if (is(name, "present") && !PARSES_PRESENT && !m->present)
    m->present = name;
  else if (is_among(word_of(name), {"to", "from", "tofrom", "alloc", "storage", "release"}) &&
           !m->type)
    m->type = name;
  else if (is(name, "delete") && !m->deletes)
    m->deletes = name;
  else if (is_among(word_of(name), {"ref_ptr", "ref_ptee"}))
    m->unimplemented = name;
  else if (is_among(word_of(name), {"self", "ref_ptr_ptee"}) && !m->needless)
    m->needless = name;
  else
    m->others.safe_push({name, modifier->last->next});
  return true;
}

// The parser reports what makes no sense here either.
static bool read_map_clause(const clause_tokens *c, map_clause *m) {
  token *colon = find_outside_brackets(c->arguments, CPP_COLON);
  m->tokens = c;
  m->list = c->arguments;
  if (!colon || find_outside_brackets({c->arguments.first, colon}, CPP_QUERY))
    return true;
  m->list.first = colon->next;
  clause_tokens modifier;
  for (token *t = c->arguments.first; t != colon; t = modifier.last->next) {
    if (is(t, CPP_COMMA) && t != c->arguments.first)
      t = t->next;
    if (!read_clause(t, &modifier) || !read_modifier(&modifier, m))
      return false;
  }
  return true;
}

static bool copies_before_deleting(const map_clause *m, construct_kind kind) {
  return m->deletes && kind == EXITS_DATA && m->type &&
         is_among(word_of(m->type), {"from", "tofrom"});
}

static bool has_modifier(const map_clause *m, const char *word) {
  for (span modifier : m->others)
    if (is(modifier.first, word))
      return true;
  return false;
}

// The parser wants a type, and last.
static bool has_newer_order(const map_clause *m) {
  if (token *type = m->deletes ?: m->type)
    return (m->deletes && m->type) || !is(type->next, CPP_COLON);
  return is(m->tokens->name, "map") &&
         (has_modifier(m, "always") || has_modifier(m, "close") || has_modifier(m, "present"));
}

// As the parser is to see it. Null if it needs none.
static const char *type_for(const map_clause *m, construct_kind kind) {
  const char *written = m->type ? word_of(m->type) : NULL;
  if (m->deletes && !copies_before_deleting(m, kind))
    return !written || is_among(written, {"storage", "release"}) || kind != EXITS_DATA ? "delete"
                                                                                       : written;
  if (written && is(m->type, "storage"))
    return kind == EXITS_DATA ? "release" : "alloc";
  if (written && !is(m->type, "tofrom"))
    return written;
  if (kind == UPDATES_DATA)
    return written;
  return kind == ENTERS_DATA ? "to" : kind == EXITS_DATA ? "from" : "tofrom";
}

static bool needs_rewriting(const map_clause *m, construct_kind kind,
                            const sibling_items *siblings) {
  auto_vec<span, 4> items;
  split_list(m->list, &items);
  for (span item : items)
    if (!is_parsed_item(item, kind == UPDATES_DATA, siblings))
      return true;
  bool is_one_way = kind == ENTERS_DATA || kind == EXITS_DATA;
  return m->present || m->mapper.first || (m->iterators.first && !leaves_mappers_to_gcc()) ||
         (m->type && is(m->type, "storage")) || m->needless || m->unimplemented ||
         has_newer_order(m) ||
         (is_one_way && !PARSES_DEFAULT_MAP_TYPES && !m->deletes &&
          (!m->type || is(m->type, "tofrom")));
}

// `[type] name = begin : end [: step]`. The name becomes a stand-in, as the statement may use it
// too.
static bool declare_iterator(span definition, span list, writer *setup, iterator_tokens *i) {
  token *equals = find_outside_brackets(definition, CPP_EQ);
  if (!equals || equals == definition.first || !is(equals->previous, CPP_NAME))
    return expected(definition.first, "a variable, '=' and a range");
  token *first = find_range_colon({equals->next, definition.end});
  if (!first)
    return expected(definition.end, "':'");
  token *second = find_range_colon({first->next, definition.end});
  *i = {new_stand_in(),
        {equals->next, first},
        {first->next, second ?: definition.end},
        second ? (span){second->next, definition.end} : (span){}};
  if (is_empty(i->begin) || is_empty(i->end) || (second && is_empty(i->step)))
    return expected(definition.end, "a range with no part left out");
  span type = {definition.first, equals->previous};
  put(setup, is_empty(type) ? "int % %v ;" : "% %v ;", type, i->variable);
  rename_uses(list, word_of(equals->previous), i->variable);
  return true;
}

// ---- Writing ----

static void put_modifiers(writer *setup, const map_clause *m, const map_item *item, int opener,
                          int closer, bool deletes) {
  put(setup, "{ char %v , %v ; %m , & %v , & %v , %d", opener, closer, MARK_MAP_MODIFIERS, opener,
      closer, (long)(m->present != NULL));
  put(setup, ", %d", (long)deletes);
  put(setup, phrase(", \"%s\"", m->mapper.first ? word_of(m->mapper.first) : "default"));
  for (const iterator_tokens &i : item->iterators) {
    put(setup, ", & %v", i.variable);
    put(setup, is_empty(i.begin) ? ", 0" : ", ( % )", i.begin);
    put(setup, ", ( % )", i.end);
    put(setup, is_empty(i.step) ? ", 1" : ", ( % )", i.step);
  }
  put(setup, ") ;");
}

static void put_item(writer *w, const map_editor *e, const map_clause *m, const map_item *item) {
  const char *type = type_for(m, e->kind), *name = word_of(m->tokens->name);
  const char *bracket = e->kind == UPDATES_DATA ? "to ( %v )"
                        : e->kind == EXITS_DATA ? "map ( release : %v )"
                                                : "map ( alloc : %v )";
  bool deletes = copies_before_deleting(m, e->kind);
  bool is_marked = deletes || m->present || m->mapper.first || !item->iterators.is_empty();
  int opener = new_stand_in(), closer = new_stand_in();
  if (is_marked) {
    put_modifiers(e->setup, m, item, opener, closer, deletes);
    put(w, bracket, opener);
  }
  put(w, phrase("%s (", name));
  if (deletes && !has_modifier(m, "always"))
    put(w, "always ,");
  for (const span &modifier : m->others)
    put(w, &modifier == &m->others[0] ? "%" : ", %", modifier);
  if (type)
    put(w, phrase(m->others.is_empty() ? "%s" : ", %s", type));
  put(w, type || !m->others.is_empty() ? ": % )" : "% )", item->tokens);
  if (is_marked)
    put(w, bracket, closer);
}

void check_self_map(const token *word) {
  if (!is_required("self_maps") && !is_required("unified_shared_memory"))
    sorry_at(word->value.src_loc,
             "%<self%> needs %<requires self_maps%> or %<unified_shared_memory%>");
}

static void replace_clause(const map_editor *e, const map_clause *m) {
  auto_vec<span, 4> definitions, items;
  auto_vec<iterator_tokens, 4> iterators;
  if (m->unimplemented)
    return sorry_at(m->unimplemented->value.src_loc, "%qs is not implemented",
                    word_of(m->unimplemented));
  if (m->needless && is(m->needless, "self"))
    check_self_map(m->needless);
  put(e->setup, "{");
  if (m->iterators.first)
    split_list(m->iterators, &definitions, true);
  for (span definition : definitions)
    if (!declare_iterator(definition, m->list, e->setup, iterators.safe_push({})))
      return;
  if (!read_list(m->list, "an item", &items))
    return;
  writer w = {m->tokens->last, m->tokens->name->value.src_loc};
  for (span tokens : items) {
    map_item item;
    item.tokens = tokens;
    item.siblings = e->siblings;
    item.is_motion = e->kind == UPDATES_DATA;
    item.iterators.safe_splice(iterators);
    put(e->setup, "{");
    if (rewrite_item(&item, e->is_mapper ? NULL : e->setup))
      put_item(&w, e, m, &item);
  }
}

static bool is_data_clause(const clause_tokens *c, construct_kind kind) {
  return !is_empty(c->arguments) &&
         (kind == UPDATES_DATA ? is(c->name, "to") || is(c->name, "from") : is(c->name, "map"));
}

static void list_items(span directive, construct_kind kind, sibling_items *siblings) {
  clause_tokens c;
  for (token *t = directive.first; t != directive.end; t = after_group(t)) {
    if (!read_clause(t, &c) || !is_data_clause(&c, kind))
      continue;
    token *colon = find_outside_brackets(c.arguments, CPP_COLON);
    auto_vec<span, 4> items;
    split_list({colon ? colon->next : c.arguments.first, c.last}, &items);
    siblings->all.safe_splice(items);
  }
}

// ---- An item that is in two clauses ----

enum { MOVES_TO = 1, MOVES_FROM = 2 };

// Negative if the clause has a modifier, which might not suit the other one's type.
static int directions_of(span modifiers) {
  if (is_empty(modifiers) || is_only(modifiers, "tofrom"))
    return MOVES_TO | MOVES_FROM;
  if (is_only(modifiers, "to") || is_only(modifiers, "from"))
    return is_only(modifiers, "to") ? MOVES_TO : MOVES_FROM;
  return is_only(modifiers, "alloc") || is_only(modifiers, "storage") ||
                 is_only(modifiers, "release")
             ? 0
             : -1;
}

struct plain_item {
  clause_tokens clause;
  span tokens;
  int directions;
  bool is_alone;
};

static bool find_repeated_item(span directive, plain_item *first, plain_item *second) {
  auto_vec<plain_item, 8> seen;
  clause_tokens c;
  for (token *t = directive.first; t != directive.end; t = after_group(t)) {
    if (!is(t, "map") || !read_clause(t, &c) || is_empty(c.arguments))
      continue;
    token *colon = find_range_colon(c.arguments);
    int directions = directions_of({c.arguments.first, colon ?: c.arguments.first});
    auto_vec<span, 4> items;
    if (directions >= 0)
      split_list({colon ? colon->next : c.arguments.first, c.last}, &items);
    for (span item : items) {
      *second = {c, item, directions, items.length() == 1};
      for (const plain_item &earlier : seen) {
        *first = earlier;
        if (!is_empty(item) && earlier.clause.name != t && have_same_spelling(earlier.tokens, item))
          return true;
      }
      seen.safe_push(*second);
    }
  }
  return false;
}

static void erase_plain_item(const plain_item *item) {
  erase_item(item->is_alone ? (span){item->clause.name, item->clause.last->next} : item->tokens);
}

// The parser takes each item once, so gets one clause that does what both did.
static void merge_repeated_items(const pragma *p) {
  static const char *const types[] = {"storage", "to", "from", "tofrom"};
  plain_item first = {}, second = {};
  while (find_repeated_item({p->first->next, p->last}, &first, &second)) {
    writer w = {p->last->previous, first.clause.name->value.src_loc};
    unsigned directions = first.directions | second.directions;
    gcc_assert(directions < ARRAY_SIZE(types));
    put(&w, phrase("map ( %s : %% )", types[directions]), first.tokens);
    erase_plain_item(&second);
    erase_plain_item(&first);
  }
}

// ---- The directive ----

bool has_newer_map_clause(span directive) {
  construct_kind kind = kind_of(directive.first->next);
  sibling_items siblings;
  list_items(directive, kind, &siblings);
  plain_item first = {}, second = {};
  if (find_repeated_item(directive, &first, &second))
    return true;
  clause_tokens c;
  for (token *t = directive.first; t != directive.end; t = after_group(t)) {
    map_clause m;
    if (!read_clause(t, &c) || is_empty(c.arguments))
      continue;
    if (is_data_clause(&c, kind) && read_map_clause(&c, &m) && needs_rewriting(&m, kind, &siblings))
      return true;
  }
  return false;
}

// Each group of declarations starts a block, as C90 wants. This ends them all.
static void close_blocks(span setup, writer *w) {
  int depth = 0;
  for (token *t = setup.first; t != setup.end; t = t->next)
    depth += is(t, CPP_OPEN_BRACE) - is(t, CPP_CLOSE_BRACE);
  while (depth-- > 0)
    put(w, "}");
}

void rewrite_map_clauses(pragma *p, bool is_mapper) {
  writer setup = writer_before(p->first);
  token *before = setup.last;
  sibling_items siblings;
  map_editor e = {kind_of(p->first->next), &setup, is_mapper, &siblings};
  list_items({p->first->next, p->unread}, e.kind, &siblings);
  if (!is_mapper)
    put_mappers(&setup);
  int reported = errorcount + sorrycount;
  for (const clause_tokens &c : p->clauses) {
    map_clause m;
    int errors = errorcount;
    if (!is_data_clause(&c, e.kind))
      continue;
    if (read_map_clause(&c, &m) && needs_rewriting(&m, e.kind, &siblings))
      replace_clause(&e, &m);
    else if (errorcount == errors)
      continue;
    erase(c.name, c.last);
  }
  bool has_failed = errorcount + sorrycount > reported;
  if (setup.last != before && e.kind != MAPS_BLOCK)
    check_stands_alone(p, before);
  token *last =
      setup.last != before && e.kind == MAPS_BLOCK ? last_of_statement(after(p->last)) : p->last;
  writer behind = {last ?: p->last, p->location};
  close_blocks({before->next, p->first}, &behind);
  if (has_failed &&
      (e.kind != MAPS_BLOCK || is(p->first->next, "data"))) // It may have no clause left.
    erase(p->first, p->last);
}

void edit_maps(pragma *p) {
  if (p->unread == p->last)
    merge_repeated_items(p);
  pragma merged;
  read_pragma(p->first, &merged);
  rewrite_map_clauses(&merged, false);
}

// ---- indirect ----

// A device that runs the host's code can call any function by the host's address for it.
void edit_indirect(pragma *p) {
  const clause_tokens *c = clause_named(p, "indirect"), *type = clause_named(p, "device_type");
  long is_indirect = 1;
  if (PARSES_PRESENT || !c || !clause_named(p, "target") ||
      (c->arguments.first && !check_one_expression(c)))
    return;
  if (c->arguments.first && !evaluate_tokens(c->arguments, &is_indirect))
    is_indirect = 1;
  if (is_indirect && type && !is_only(type->arguments, "any"))
    error_at(c->name->value.src_loc, "%<indirect%> needs %<device_type(any)%>");
  else if (is_indirect && device_of_file->has_own_compiler)
    sorry_at(c->name->value.src_loc, "%<indirect%> for a GPU needs GCC 14 or later");
  if (is_among(p->name, {"declare"}) && !clause_named(p, "to") && !clause_named(p, "enter")) {
    expected(p->last, "an 'enter' clause");
    return erase(p->first, p->last);
  }
  erase_item({c->name, c->last->next});
}
