// SPDX-License-Identifier: GPL-3.0-or-later
// The `induction` clause. Its variable is lastprivate, and an iteration starts by giving it the
// value of the closed form. If it is `relaxed`, only the first of a chunk has to.
//
//   { T first = x; S step = ...;
//     #pragma omp for lastprivate(x)
//     for (...) { MARKER(ITERATION, &number, &starts_chunk, &is_last);
//                 if (starts_chunk) { x = first; take x through `number` steps; }
//                 body } }
#include "gcc/bridge.h"

#include "ir/region.h"
#include "ir/names.h"
#include "front/inductors.h"
#include "front/nests.h"
#include "front/rewrite.h"

struct induction {
  span variable, identifier, written_step;
  bool is_strict;
  int first, step; // Stand-ins. The items of a clause have the same step.
};

// ---- Reading ----

static bool read_modifier(span modifier, induction *i, bool *has_kind) {
  clause_tokens c;
  if (!*has_kind && (is_only(modifier, "strict") || is_only(modifier, "relaxed"))) {
    i->is_strict = is(modifier.first, "strict");
    return *has_kind = true;
  }
  if (i->written_step.first || !is(modifier.first, "step") || !read_clause(modifier.first, &c) ||
      !c.arguments.first || c.last->next != modifier.end)
    return expected(modifier.first, "one 'step(...)', and at most one 'strict' or 'relaxed',");
  i->written_step = c.arguments;
  return check_one_expression(&c);
}

static bool read_induction(const clause_tokens *c, vec<induction> *all) {
  token *colon = find_outside_brackets(c->arguments, CPP_COLON);
  if (!colon)
    return expected(c->arguments.end ?: c->name->next, "'(step(...), identifier : variables)'");
  auto_vec<span, 4> modifiers, names;
  split_list({c->arguments.first, colon}, &modifiers);
  induction i = {{}, modifiers.pop(), {}, false, 0, new_stand_in()};
  bool has_kind = false;
  for (span modifier : modifiers)
    if (!read_modifier(modifier, &i, &has_kind))
      return false;
  if (!i.written_step.first)
    return expected(c->arguments.first, "'step(...)'");
  if (token *bracket = find_outside_brackets({colon, c->last}, CPP_OPEN_SQUARE)) {
    sorry_at(bracket->value.src_loc, "%<induction%> is not implemented for the parts of an array");
    return false;
  }
  if (!check_inductor(i.identifier) || !read_names({colon->next, c->last}, &names))
    return false;
  for (span name : names) {
    i.variable = name;
    i.first = new_stand_in();
    all->safe_push(i);
  }
  return true;
}

// The first values are taken just before the directive, by whoever meets it.
static bool check_directive(const pragma *p, location_t location) {
  if (!has_leaf(p, {"for", "simd", "distribute", "taskloop"}))
    error_at(location,
             "%<induction%> is valid only on %<for%>, %<simd%>, %<distribute%> and %<taskloop%>");
  else if (strcmp(p->name, "distribute") == 0)
    sorry_at(location, "%<induction%> needs %<distribute%> to be combined with its %<teams%>");
  else if (strcmp(p->name, "target") == 0 && has_leaf(p, {"device", "if", "depend", "nowait"}))
    sorry_at(location, "%<induction%> is not implemented on a %<target%> that has %<device%>, "
                       "%<if%>, %<depend%> or %<nowait%>");
  else
    return true;
  return false;
}

static bool check_loop_variable(token *keyword, const vec<induction> &all) {
  bool is_declared;
  token *variable = loop_variable(keyword, &is_declared);
  for (const induction &i : all) {
    if (variable && is_only(i.variable, word_of(variable))) {
      error_at(i.variable.first->value.src_loc, "iteration variable %qs cannot appear in %qs",
               word_of(variable), "induction");
      return false;
    }
  }
  return true;
}

// The body of the innermost loop. Null after an error.
static token *find_body(const pragma *p, const vec<induction> &all) {
  const clause_tokens *collapse = clause_named(p, "collapse");
  int depth = collapse ? literal_value(collapse->arguments) : 1;
  token *t = after(p->last);
  for (int level = 0; level < depth && t; level++) {
    while (level > 0 && is(t, CPP_OPEN_BRACE))
      t = after(t);
    bool is_loop = is(t, "for") && is(after(t), CPP_OPEN_PAREN) && closer_of(t->next);
    if (is_loop && !check_loop_variable(t, all))
      return NULL;
    t = is_loop ? after_group(t->next) : NULL;
  }
  if (depth > 0 && t && last_of_statement(t))
    return t;
  sorry_at(p->location, "%<induction%> needs a perfect nest of %<for%> loops, with no "
                        "transformation, and a literal in %<collapse%>");
  return NULL;
}

// ---- Writing ----

static void put_first_values(writer *w, const pragma *p, const vec<induction> &all) {
  int step = 0;
  for (const induction &i : all) {
    w->location = i.variable.first->value.src_loc;
    if (i.step != step && lang_GNU_CXX())
      put(w, "__typeof__ ( % ) %v = % ;", i.written_step, i.step, i.written_step);
    else if (i.step != step)
      put(w, "__extension__ __auto_type %v = % ;", i.step, i.written_step);
    step = i.step;
    put(w, "__typeof__ ( % ) %v = % ;", i.variable, i.first, i.variable);
  }
  if (strcmp(p->name, "target") != 0 || !flag_openmp)
    return;
  for (const induction &i : all) // The device may have it already, with another value.
    put(w, "#target map ( to : % ) map ( tofrom : %v ) \n %v = % ;", i.variable, i.first, i.first,
        i.variable);
}

// With `firstprivate` too, a class needs no default constructor, and the threads of a worksharing
// loop have all read the original before one writes it.
static void put_clauses(const pragma *p, const vec<induction> &all) {
  writer w = writer_before(p->last);
  int step = 0;
  for (const induction &i : all) {
    w.location = i.variable.first->value.src_loc;
    put(&w, "lastprivate ( % )", i.variable);
    if (has_leaf(p, {"for", "taskloop"}) && !has_leaf(p, {"distribute"}))
      put(&w, "firstprivate ( % )", i.variable);
    if (has_leaf(p, {"parallel", "teams", "target", "taskloop"}))
      put(&w, i.step == step ? "firstprivate ( %v )" : "firstprivate ( %v , %v )", i.first, i.step);
    step = i.step;
  }
}

static void put_closed_form(writer *w, const induction *i, int count) {
  w->location = i->variable.first->value.src_loc;
  put(w, "{ % = %v ;", i->variable, i->first);
  put_inductor(w, i->identifier, i->variable, i->step, count);
  put(w, "}");
}

// Whatever the body does to a `strict` one, its last value is one step on from the last
// iteration's.
static void put_final_values(writer *w, const vec<induction> &all, int number, int is_last) {
  put(w, "if ( %v ) { %v ++ ;", is_last, number);
  for (const induction &i : all)
    if (i.is_strict)
      put_closed_form(w, &i, number);
  put(w, "}");
}

static void edit_body(const pragma *p, token *body, const vec<induction> &all) {
  int number = new_stand_in(), starts_chunk = new_stand_in(), is_last = new_stand_in();
  writer w = {body->previous, p->location};
  put(&w, "{ long %v ; int %v , %v ; %m , & %v , & %v , & %v ) ;", number, starts_chunk, is_last,
      MARK_ITERATION, number, starts_chunk, is_last);
  bool has_strict = false;
  for (const induction &i : all) {
    has_strict |= i.is_strict;
    if (!i.is_strict)
      put(&w, "if ( %v )", starts_chunk);
    put_closed_form(&w, &i, number);
  }
  w.last = last_of_statement(body);
  if (has_strict) {
    w.last = confine_continues(body, w.last);
    put_final_values(&w, all, number, is_last);
  }
  put(&w, "}");
}

void edit_inductions(pragma *p) {
  auto_vec<induction, 4> all;
  const clause_tokens *first = clause_named(p, "induction");
  bool is_valid = first && check_directive(p, first->name->value.src_loc);
  for (const clause_tokens &c : p->clauses) {
    if (is(c.name, "induction")) {
      is_valid = is_valid && read_induction(&c, &all);
      erase_item({c.name, c.last->next});
    }
  }
  bool is_ignored = !flag_openmp && !has_leaf(p, {"simd"});
  token *body = is_valid && !is_ignored ? find_body(p, all) : NULL;
  writer w = writer_before(p->first);
  if (!body || !enclose(p, &w))
    return;
  put_first_values(&w, p, all);
  put_clauses(p, all);
  edit_body(p, body, all);
}
