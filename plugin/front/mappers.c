// SPDX-License-Identifier: GPL-3.0-or-later
// `declare mapper`. It leaves only a name for its type. Each construct that moves data is preceded
// by the mappers that it can see, for the parser to read and read/mappers.c to apply:
//
//   if (MARKER(MAPPER, "name", block, "namespace"), 1) { TYPE v; MARKER(ONLY_PARSED, &v);
//                                           #pragma omp target data map(...)
//                                           ; }
#include "gcc/bridge.h"

#include "ir/region.h"
#include "ir/names.h"
#include "front/items.h"
#include "front/rewrite.h"

struct mapper_tokens {
  const char *name, *name_space;
  unsigned block;
  int type, variable; // Stand-ins.
  location_t location;
  vec<cpp_token> clauses;
  const char *class_name; // Of the one that declares it, if any does.
};

static vec<mapper_tokens> mappers;

static bool can_declare_here(const pragma *p) {
  if (is_in_class_body() && !lang_GNU_CXX())
    error_at(p->location, "in C, a mapper must be declared outside any structure");
  else if (is_making_precompiled_header())
    sorry_at(p->location, "with this GCC, a precompiled header cannot declare a mapper");
  else
    return is_at_file_scope() || check_stands_alone(p);
  return false;
}

// `[name :] type variable`
static bool read_specifier(span s, mapper_tokens *m, span *type) {
  if (!s.first)
    return false;
  m->name = "default";
  if (is(s.first, CPP_NAME) && is(s.first->next, CPP_COLON)) {
    m->name = word_of(s.first);
    s.first = s.first->next->next;
  }
  *type = {s.first, s.end->previous};
  return !is_empty(s) && !is_empty(*type) && is(type->end, CPP_NAME) &&
         !(type->first->next == type->end && is_among(word_of(type->first), {"struct", "union"}));
}

void replace_declare_mapper(pragma *p) {
  static const clause_form forms[] = {{"map", ARGUMENTS | REPEATS}, {}};
  p->name = "declare mapper";
  mapper_tokens m = {NULL,           current_namespace_name(), current_block_number(),
                     new_stand_in(), new_stand_in(),           p->location,
                     vNULL,          current_class_name()};
  span type;
  if (p->clauses.is_empty() || !read_specifier(p->clauses[0].arguments, &m, &type)) {
    expected(p->first->next->next, "a type and a variable, in parentheses,");
    return;
  }
  if (!check_clauses(p, forms, 2) ||
      (p->clauses.length() < 2 && !expected(p->last, "a 'map' clause")) || !can_declare_here(p))
    return;
  span clauses = {p->clauses[1].name, p->last};
  rename_uses(clauses, word_of(type.end), m.variable);
  for (token *t = clauses.first; t != clauses.end; t = t->next)
    m.clauses.safe_push(t->value);
  mappers.safe_push(m);
  writer w = {p->last, p->location};
  put(&w, "typedef % %u ;", type, m.type);
  if (is_in_class_body() && is_among(m.name, {"default"}))
    put(&w, phrase("typedef %%v " MAPPER_PREFIX "%d __attribute__ ( ( __unused__ ) ) ;", m.type),
        m.type);
}

// In C++ the variable is a reference, which needs no constructor.
static void put_mapper(writer *w, const mapper_tokens *m) {
  w->location = m->location;
  put(w, phrase("if ( %%m , \"%s\" , %%d ,", m->name), MARK_MAPPER, (long)m->block);
  char *path = ASTRDUP(m->name_space); // As one token.
  for (char *blank; (blank = strchr(path, ' '));)
    memmove(blank, blank + 1, strlen(blank));
  put(w, phrase("\"%s\" ) , 1 ) {", path));
  if (*m->name_space)
    put(w, phrase("using namespace %s ;", m->name_space));
  if (lang_GNU_CXX()) {
    int pointer = new_stand_in();
    put(w, "%v * %v ; %v & %v = * %v ;", m->type, pointer, m->type, m->variable, pointer);
  } else {
    put(w, "%v %v ;", m->type, m->variable);
  }
  put(w, lang_GNU_CXX() ? "%m , __builtin_addressof ( %v ) ) ;" : "%m , & %v ) ;", MARK_ONLY_PARSED,
      m->variable);
  put(w, "#target data");
  token *carrier = w->last->previous;
  for (const cpp_token &value : m->clauses)
    put_value(w, &value);
  put(w, "\n ; }");
  pragma p;
  read_pragma(carrier, &p);
  rewrite_map_clauses(&p, true);
}

bool has_mappers(void) {
  return !mappers.is_empty();
}

void put_mappers(writer *w) {
  location_t location = w->location;
  bool is_first = true;
  for (const mapper_tokens &m : mappers) {
    if (!is_block_open(m.block) && !is_in_member_of(m.class_name))
      continue;
    if (is_first)
      put(w, "{");
    is_first = false;
    put_mapper(w, &m);
  }
  w->location = location;
}
