// SPDX-License-Identifier: GPL-3.0-or-later
// The newer spellings of dependences: `inoutset`, `omp_all_memory`, `nowait` on `taskwait`,
// `doacross`, shapes, and the clauses of `depobj` that name their objects.
#include "gcc/bridge.h"

#include "front/items.h"
#include "front/rewrite.h"

// The parts of `depend([iterator(...),] kind: items)`.
struct dependence {
  token *kind;
  auto_vec<span, 4> items;
};

// GCC reports a malformed one.
static bool read_dependence(const clause_tokens *c, dependence *d) {
  token *colon = is(c->name, "depend") ? find_outside_brackets(c->arguments, CPP_COLON) : NULL;
  if (!colon)
    return false;
  d->kind = colon->previous;
  split_list({colon->next, c->arguments.end}, &d->items);
  return true;
}

static bool is_all_memory(const dependence *d, span item) {
  if (!is_only(item, "omp_all_memory"))
    return false;
  if (!is(d->kind, "out") && !is(d->kind, "inout"))
    error_at(d->kind->value.src_loc, "expected %<out%> or %<inout%> for %<omp_all_memory%>");
  return true;
}

static void edit_dependence(const clause_tokens *c) {
  dependence d;
  if (PARSES_OPENMP_52 || !read_dependence(c, &d))
    return;
  for (span item : d.items) {
    if (!is_all_memory(&d, item))
      continue;
    writer w = writer_before(item.first);
    open_item(&w, MARK_ALL_MEMORY);
    close_item(&w);
    erase(item.first, item.first);
  }
  if (is(d.kind, "inoutset")) {
    respell(d.kind, "inout");
    writer before = writer_before(c->name), behind = {c->last, before.location};
    put_clause(&before, MARK_INOUTSET);
    put_clause(&behind, MARK_INOUTSET);
  }
}

void edit_dependences(pragma *p) {
  for (const clause_tokens &c : p->clauses)
    edit_dependence(&c);
}

void put_dependence(writer *w, const clause_tokens *c) {
  token *before = w->last;
  put(w, "% \n", (span){c->name, c->last->next});
  clause_tokens copy;
  read_clause(before->next, &copy);
  edit_dependence(&copy);
  token *end = w->last;
  w->last = end->previous;
  erase(end, end);
}

void edit_taskwait(pragma *p) {
  const clause_tokens *nowait = clause_named(p, "nowait");
  if (!nowait || nowait->arguments.first)
    return;
  writer w = writer_before(nowait->name);
  put_clause(&w, MARK_NOWAIT);
  erase(nowait->name, nowait->name);
}

// The parser turns the directive into plain stores, which a marker after it then corrects. The
// object's address is taken once, for both.
void edit_depobj(pragma *p) {
  if (is_empty(p->operand) || p->clauses.length() != 1)
    return;
  const clause_tokens *c = &p->clauses[0];
  dependence d;
  if (is(c->name, "update") && is_only(c->arguments, "inoutset"))
    d.kind = c->arguments.first;
  else if (!read_dependence(c, &d))
    return;
  bool names_all_memory = d.items.length() == 1 && is_all_memory(&d, d.items[0]);
  if (!names_all_memory && !is(d.kind, "inoutset"))
    return;
  int object = new_stand_in();
  writer w = writer_before(p->first);
  put(&w, "{ __typeof__ ( % ) * %v = & ( % ) ;", p->operand, object, p->operand);
  w = writer_before(p->operand.first);
  put(&w, "* %v", object);
  erase(p->operand.first, p->operand.end->previous);
  if (names_all_memory) {
    w = writer_before(d.items[0].first);
    put(&w, "\"\" [ 0 ]"); // Any lvalue will do.
    erase(d.items[0].first, d.items[0].first);
  } else {
    respell(d.kind, "inout");
  }
  w = {p->last, p->location};
  put(&w, "%m , %v ) ; }", names_all_memory ? MARK_ALL_MEMORY_OBJECT : MARK_INOUTSET_OBJECT,
      object);
}

// ---- OpenMP 6.0's depobj: init(kind(item): object), update(kind: object), destroy(object) ----

bool has_objects_in_clauses(const pragma *p) {
  return is_among(p->name, {"depobj"}) && !p->operand.first && !p->clauses.is_empty() &&
         flag_openmp;
}

static void put_depobj(writer *w, const clause_tokens *c) {
  token *colon = find_range_colon(c->arguments), *before = w->last;
  span object = {colon ? colon->next : c->arguments.first, c->last};
  clause_tokens kind;
  w->location = c->name->value.src_loc;
  if (is(c->name, "destroy"))
    put(w, "#depobj ( % ) destroy \n", object);
  else if (colon && is(c->name, "update"))
    put(w, "#depobj ( % ) update ( % ) \n", object, (span){c->arguments.first, colon});
  else if (colon && read_clause(c->arguments.first, &kind) && kind.arguments.first &&
           kind.last->next == colon)
    put(w, "#depobj ( % ) depend ( % : % ) \n", object, (span){kind.name, kind.name->next},
        kind.arguments);
  else
    return report_expected(c->arguments.first,
                           is(c->name, "init") ? "'kind(item) : object'" : "'kind : object'");
  before->next->is_final = false;
}

// Each clause becomes a directive of its own.
void replace_depobj(pragma *p) {
  static const clause_form forms[] = {{"init", ARGUMENTS | REPEATS},
                                      {"update", ARGUMENTS | REPEATS},
                                      {"destroy", ARGUMENTS | REPEATS},
                                      {}};
  writer w = {p->last, p->location};
  if (check_stands_alone(p) && check_clauses(p, forms))
    for (const clause_tokens &c : p->clauses)
      put_depobj(&w, &c);
}

// ---- ([rows][columns])pointer ----

static void list_shaped_items(const pragma *p, vec<span> *shaped) {
  for (const clause_tokens &c : p->clauses) {
    auto_vec<span, 4> items;
    if (!is_among(word_of(c.name), {"depend", "affinity"}) || is_empty(c.arguments))
      continue;
    token *colon = find_range_colon(c.arguments);
    split_list({colon ? colon->next : c.arguments.first, c.last}, &items);
    for (span item : items)
      if (is_shaping(item.first) && after_group(item.first) != item.end)
        shaped->safe_push(item);
  }
}

bool has_shaped_dependence(const pragma *p) {
  auto_vec<span, 4> shaped;
  list_shaped_items(p, &shaped);
  return !shaped.is_empty();
}

// Dependences are matched by the address of their first element. The extents are only parsed.
void edit_shaped_dependences(pragma *p) {
  auto_vec<span, 4> shaped;
  list_shaped_items(p, &shaped);
  for (span item : shaped) {
    writer w = writer_before(item.first);
    put(&w, "* (");
    for (token *t = item.first->next; is(t, CPP_OPEN_SQUARE); t = after_group(t))
      put(&w, "( void ) sizeof ( % ) ,", (span){t->next, closer_of(t)});
    put(&w, "% )", (span){after_group(item.first), item.end});
    erase(item.first, item.end->previous);
  }
}

// ---- doacross ----

static void put_sink(writer *w, span vector) {
  token *first = vector.first;
  if (is_empty(vector))
    expected(first, "an iteration variable or 'omp_cur_iteration'");
  else if (!is(first, "omp_cur_iteration"))
    put(w, "%m ) ; #ordered depend ( sink : % ) \n", MARK_DOACROSS, vector);
  else if (is(first->next, CPP_MINUS) && literal_value({first->next->next, vector.end}) == 1)
    put(w, "%m ) ; #ordered depend ( source ) \n", MARK_PREVIOUS);
  else
    expected(first->next, "'- 1' and ')'");
}

static void put_doacross(writer *w, const pragma *p, const clause_tokens *c) {
  token *kind = c->arguments.first;
  w->location = c->name->value.src_loc;
  if (!is(kind, "source") && !is(kind, "sink")) {
    expected(kind, "'source' or 'sink'");
    return;
  }
  span vector = {kind->next->next, c->arguments.end};
  if (!is(kind->next, CPP_COLON))
    expected(kind->next, "':'");
  else if (is(kind, "sink"))
    put_sink(w, vector);
  else if (!is_empty(vector) && !is_only(vector, "omp_cur_iteration"))
    expected(vector.first, "')' or just 'omp_cur_iteration'");
  else if (p->clauses.length() > 1)
    error_at(w->location, "a %<source%> dependence must be the only clause of its directive");
  else
    put(w, "%m ) ; #ordered depend ( source ) \n", MARK_DOACROSS);
}

// Each clause becomes a directive of its own.
void edit_ordered(pragma *p) {
  static const clause_form forms[] = {
      {"doacross", ARGUMENTS | REPEATS}, {"depend", ARGUMENTS | REPEATS}, {}};
  if (!clause_named(p, "doacross"))
    return;
  writer w = {p->last, p->location};
  if (check_stands_alone(p) && check_clauses(p, forms) && flag_openmp) {
    for (const clause_tokens &c : p->clauses) {
      if (is(c.name, "doacross"))
        put_doacross(&w, p, &c);
      else
        put(&w, "#ordered depend ( % ) \n", c.arguments);
    }
  }
  erase(p->first, p->last);
}
