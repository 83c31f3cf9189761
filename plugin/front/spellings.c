// SPDX-License-Identifier: GPL-3.0-or-later
// Newer clauses that say what older ones can.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "ir/names.h"
#include "front/rewrite.h"
#include "front/step-names.h"
#include "target/target.h"

// As of OpenMP 5.2 any clause may follow a comma, even the first.
void edit_commas(pragma *p) {
  for (const clause_tokens &c : p->clauses)
    if (is(c.name->previous, CPP_COMMA) &&
        !is_among(word_of(c.name), {"for", "parallel", "teams", "distribute", "sections", "loop"}))
      erase(c.name->previous, c.name->previous);
}

// ---- linear(list: modifier, step(n)) ----

struct linear_modifiers {
  token *kind;
  span step;
};

// False if they are in the older form.
static bool read_linear_modifiers(span s, linear_modifiers *m) {
  auto_vec<span, 2> items;
  split_list(s, &items);
  for (span item : items) {
    clause_tokens c;
    if (is_empty(item) || !read_clause(item.first, &c) || c.last->next != item.end)
      return false;
    if (is(c.name, "step") && !is_empty(c.arguments) && !m->step.first)
      m->step = c.arguments;
    else if (is_among(word_of(c.name), {"val", "ref", "uval"}) && !c.arguments.first && !m->kind)
      m->kind = c.name;
    else
      return false;
  }
  return true;
}

static bool is_uniform(const pragma *p, const char *name) {
  for (const clause_tokens &c : p->clauses)
    for (token *t = c.arguments.first; is(c.name, "uniform") && t != c.arguments.end; t = t->next)
      if (is(t, name))
        return true;
  return false;
}

// A lone modifier may also be a step in the older form.
static bool is_older_step(const pragma *p, const linear_modifiers *m) {
  bool is_declaration = strcmp(p->name, "declare") == 0;
  if (m->step.first)
    return !m->kind && may_name_step("step", is_declaration);
  return is_uniform(p, word_of(m->kind)) || may_name_step(word_of(m->kind), is_declaration);
}

void edit_linear(pragma *p) {
  for (const clause_tokens &c : p->clauses) {
    token *colon = is(c.name, "linear") ? find_outside_brackets(c.arguments, CPP_COLON) : NULL;
    linear_modifiers m = {};
    if (!colon || is(colon->previous, CPP_CLOSE_PAREN) ||
        !read_linear_modifiers({colon->next, c.last}, &m) || is_older_step(p, &m))
      continue;
    writer w = {c.last, c.name->value.src_loc};
    span list = {c.arguments.first, colon};
    if (m.kind && !is(m.kind, "val"))
      put(&w, "linear ( % ( % )", (span){m.kind, m.kind->next}, list);
    else
      put(&w, "linear ( %", list);
    put(&w, m.step.first ? ": ( % ) )" : ")", m.step);
    erase(c.name, c.last);
  }
}

// ---- declare reduction(name: types) combiner(expression) ----

void edit_declare_reduction(pragma *p) {
  const clause_tokens *combiner = clause_named(p, "combiner");
  if (!combiner || !is(p->first->next, "reduction") || is_empty(p->clauses[0].arguments) ||
      is_empty(combiner->arguments))
    return;
  writer w = writer_before(p->clauses[0].last);
  put(&w, ": %", combiner->arguments);
  erase_item({combiner->name, combiner->last->next});
}

// ---- depobj(object) destroy(object) ----

void edit_destroy(pragma *p) {
  const clause_tokens *c = clause_named(p, "destroy");
  if (PARSES_PRESENT || !c || is_empty(c->arguments) || is_empty(p->operand))
    return;
  token *own = p->operand.first, *named = c->arguments.first;
  for (; own != p->operand.end && named != c->last; own = own->next, named = named->next)
    if (own->value.type != named->value.type || !is(own, word_of(named)))
      break;
  if (own != p->operand.end || named != c->last)
    expected(named, "the directive's own object");
  erase(c->name->next, c->last);
}

// ---- Clauses that can be said more simply, or not at all ----

// A league may always have the most teams that a range allows, and `order` is reproducible anyway.
static bool has_needless_modifier(const clause_tokens *c) {
  return !PARSES_OPENMP_51 && find_range_colon(c->arguments) &&
         (is(c->name, "num_teams") ||
          (is(c->name, "order") &&
           is_among(word_of(c->arguments.first), {"reproducible", "unconstrained"})));
}

static bool is_unparsed_hint(const pragma *p, const clause_tokens *c) {
  if (is_empty(c->arguments))
    return false;
  if (is_among(p->name, {"atomic", "flush"}))
    return is(c->name, "memscope");
  if (is_among(p->name, {"target"}))
    return is(c->name, "priority") || (is(c->name, "device_type") && is_only(c->arguments, "any"));
  return !PARSES_OPENMP_51 && is_among(p->name, {"task"}) && is(c->name, "affinity");
}

// A processor's atomics and fences reach every thread that shares its memory. A GPU's do not.
static void check_memscope(const clause_tokens *c) {
  if (is_only(c->arguments, "all") && device_of_file->has_own_compiler)
    sorry_at(c->name->value.src_loc, "%<memscope(all)%> is not implemented for a GPU");
  else if (!is_only(c->arguments, "all") && !is_only(c->arguments, "cgroup") &&
           !is_only(c->arguments, "device"))
    expected(c->arguments.first, "'all', 'cgroup' or 'device'");
}

static bool is_local_variables(const pragma *p, const clause_tokens *c) {
  return is_pragma(p->first, "declare", {"target"}) && is(c->name, "local");
}

// No construct maps such a variable, so it stays as apart from the host's as `enter` starts it.
static void edit_local(const clause_tokens *c) {
  if (is_required("unified_shared_memory") || is_required("self_maps"))
    sorry_at(c->name->value.src_loc,
             "%<local%> is not implemented where devices share the memory of the host");
  respell(c->name, "enter");
}

bool has_simpler_clause(const pragma *p) {
  for (const clause_tokens &c : p->clauses)
    if (is_unparsed_hint(p, &c) || is_local_variables(p, &c))
      return true;
  return false;
}

void simplify_clauses(pragma *p) {
  for (const clause_tokens &c : p->clauses) {
    if (has_needless_modifier(&c)) {
      erase(c.arguments.first, find_range_colon(c.arguments));
    } else if (!PARSES_OPENMP_51 && is(c.name, "proc_bind") && is_only(c.arguments, "primary")) {
      respell(c.arguments.first, "master");
    } else if (is_local_variables(p, &c)) {
      edit_local(&c);
    } else if (is_unparsed_hint(p, &c)) {
      if (is(c.name, "memscope"))
        check_memscope(&c);
      else if (is(c.name, "priority"))
        check_one_expression(&c);
      erase_item({c.name, c.last->next});
    }
  }
}
