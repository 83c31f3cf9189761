// SPDX-License-Identifier: GPL-3.0-or-later
// `declare induction` becomes a function for each of its types, which applies the collector and
// then the inductor. C++ chooses among them as overloads. For C we write the choice out.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "ir/names.h"
#include "front/inductors.h"
#include "front/items.h"
#include "front/rewrite.h"

struct inductor {
  const char *name; // Of the C++ functions.
  unsigned block;
  int type, step_type; // Stand-ins.
  int holder; // Another: in C the function, and in a C++ block the class that has it. Otherwise
              // zero.
  const char *name_space; // Of a C++ one for `+` or `*` that is outside any class. Otherwise null.
};

static vec<inductor> inductors;

// Empty if the token cannot be an identifier.
static const char *function_name(const token *identifier) {
  if (is(identifier, CPP_PLUS) || is(identifier, CPP_MULT))
    return is(identifier, CPP_PLUS) ? STAND_IN_PREFIX "induce_sum"
                                    : STAND_IN_PREFIX "induce_product";
  return is(identifier, CPP_NAME) ? phrase(STAND_IN_PREFIX "induction_%s", word_of(identifier))
                                  : "";
}

// ---- The directive ----

// A type for both, or `(type, step's type)`.
static bool read_types(span s, span *type, span *step_type) {
  *type = *step_type = s;
  if (is_empty(s))
    return expected(s.end, "a type");
  if (!is(s.first, CPP_OPEN_PAREN) || after_group(s.first) != s.end)
    return true;
  auto_vec<span, 2> pair;
  split_list({s.first->next, s.end->previous}, &pair, true);
  if (pair.length() != 2 || is_empty(pair[0]) || is_empty(pair[1]))
    return expected(pair[0].first, "the types of the variable and of the step");
  *type = pair[0];
  *step_type = pair[1];
  return true;
}

static void put_built_in(writer *w, bool is_sum, span variable, int step, int count);

// An overload for the types that no directive has. The last argument chooses: it points to an array
// of the size that `name_for` returns, which is 2 for those that one has.
static void put_fallback(writer *w, const inductor *i, bool is_sum) {
  int type = new_stand_in(), step_type = new_stand_in(), step = new_stand_in(),
      count = new_stand_in();
  writer variable = begin_draft(w->location);
  put(&variable, "omp_var");
  put(w, phrase("extern \"C++\" { char %s_for ( const volatile void * ) ;", i->name));
  put(w,
      phrase("template < class %%v , class %%v > static void %s ( %%v & omp_var , %%v %%v , long "
             "%%v , char ( * ) [ 1 ] ) {",
             i->name),
      type, step_type, type, step_type, step, count);
  put_built_in(w, is_sum, end_draft(&variable), step, count);
  put(w, "} }");
}

static void put_overload_choice(writer *w, const inductor *i, bool is_sum) {
  bool is_first = true;
  for (const inductor &earlier : inductors)
    is_first &= !earlier.name_space || strcmp(earlier.name, i->name) != 0 ||
                strcmp(earlier.name_space, i->name_space) != 0;
  if (is_first)
    put_fallback(w, i, is_sum);
  put(w, phrase("extern \"C++\" char ( & %s_for ( %%v * ) ) [ 2 ] ;", i->name), i->type);
}

static void put_function(writer *w, const pragma *p, const inductor *i, int step) {
  put(w, is_at_file_scope() || lang_GNU_CXX() ? "static __inline__" : "__extension__");
  put(w, "__attribute__ ( ( __unused__ ) )");
  if (lang_GNU_CXX())
    put(w, phrase("void %s ( %%v & omp_var", i->name), i->type);
  else
    put(w, "%v %v ( %v omp_var", i->type, i->holder, i->type);
  put(w, ", %v %u , long omp_idx __attribute__ ( ( __unused__ ) )", i->step_type, step);
  put(w, i->name_space ? ", char ( * ) [ 2 ] = 0 ) {" : ") {");
  put(w, "%v omp_step __attribute__ ( ( __unused__ ) ) = ( % ) ;", i->step_type,
      clause_named(p, "collector")->arguments);
  put(w, lang_GNU_CXX() ? "% ; }" : "% ; return omp_var ; }",
      clause_named(p, "inductor")->arguments);
}

static bool check_directive(const pragma *p) {
  static const clause_form forms[] = {{"inductor", ARGUMENTS}, {"collector", ARGUMENTS}, {}};
  span specifier = p->clauses.is_empty() ? (span){} : p->clauses[0].arguments;
  if (!specifier.first || !*function_name(specifier.first) || !is(specifier.first->next, CPP_COLON))
    return expected(specifier.first ?: p->first->next->next,
                    "an identifier, ':' and types, in parentheses,");
  if (!check_clauses(p, forms, 2))
    return false;
  for (const char *name : {"inductor", "collector"}) {
    if (!clause_named(p, name))
      return expected(p->last, phrase("the clause '%s'", name));
    if (!check_one_expression(clause_named(p, name)))
      return false;
  }
  if (is_making_precompiled_header()) {
    sorry_at(p->location, "a precompiled header cannot have %<declare induction%>");
    return false;
  }
  return is_at_file_scope() || check_stands_alone(p);
}

static void visible_inductors(const char *name, vec<const inductor *> *found) {
  for (unsigned i = inductors.length(); i-- > 0;)
    if (strcmp(inductors[i].name, name) == 0 && is_block_open(inductors[i].block))
      found->safe_push(&inductors[i]);
}

// It inherits the overloads of the last such class.
static void open_local_class(writer *w, const inductor *i) {
  auto_vec<const inductor *> earlier;
  visible_inductors(i->name, &earlier);
  if (earlier.is_empty() || !earlier[0]->holder)
    return put(w, "struct %v {", i->holder);
  put(w, phrase("struct %%v : %%v { using %%v :: %s ;", i->name), i->holder, earlier[0]->holder,
      earlier[0]->holder);
}

void replace_declare_induction(pragma *p) {
  p->name = "declare induction";
  if (!check_directive(p))
    return;
  span specifier = p->clauses[0].arguments;
  auto_vec<span, 4> specifiers;
  split_list({specifier.first->next->next, specifier.end}, &specifiers, true);
  int step = new_stand_in();
  rename_uses(clause_named(p, "collector")->arguments, "omp_step", step);
  bool is_local = !is_at_file_scope() && !(lang_GNU_CXX() && is_in_class_body());
  writer w = {p->last, p->location};
  for (span types : specifiers) {
    span type, step_type;
    if (!read_types(types, &type, &step_type))
      return;
    inductor i = {function_name(specifier.first),
                  is_local ? current_block_number() : 0,
                  new_stand_in(),
                  new_stand_in(),
                  is_local || !lang_GNU_CXX() ? new_stand_in() : 0,
                  lang_GNU_CXX() && is_at_file_scope() && !is(specifier.first, CPP_NAME)
                      ? current_namespace_name()
                      : NULL};
    put(&w, "typedef __typeof__ ( % ) %v ; typedef __typeof__ ( % ) %v ;", type, i.type, step_type,
        i.step_type);
    if (i.name_space)
      put_overload_choice(&w, &i, is(specifier.first, CPP_PLUS));
    if (is_local && lang_GNU_CXX())
      open_local_class(&w, &i);
    put_function(&w, p, &i, step);
    if (is_local && lang_GNU_CXX())
      put(&w, "} ;");
    inductors.safe_push(i);
  }
}

// ---- Its uses ----

bool check_inductor(span identifier) {
  token *last = identifier.end->previous;
  if (is_empty(identifier) || !*function_name(last) ||
      (last != identifier.first && !(is(last->previous, CPP_SCOPE) && is(last, CPP_NAME))))
    return expected(identifier.first, "'+', '*' or the name of an induction");
  auto_vec<const inductor *> found;
  visible_inductors(function_name(last), &found);
  if (found.is_empty() && is(last, CPP_NAME))
    error_at(last->value.src_loc, "no %<declare induction%> has declared %qs", word_of(last));
  return !found.is_empty() || !is(last, CPP_NAME);
}

// By squaring. No square is formed that the result does not need, as it might overflow.
static void put_power(writer *w, span variable, int step, int count) {
  int factor = new_stand_in(), bits = new_stand_in();
  put(w, "{ __typeof__ ( % * %v ) %v = %v ; long %v = %v ;", variable, step, factor, step, bits,
      count);
  put(w, "for ( ; %v ; %v >>= 1 ) {", bits, bits);
  put(w, "if ( %v & 1 ) % *= %v ; if ( %v > 1 ) %v *= %v ; } }", bits, variable, factor, bits,
      factor, factor);
}

static void put_type_test(writer *w, const inductor *i, span variable) {
  put(w, "__builtin_types_compatible_p ( __typeof__ ( % ) , %v )", variable, i->type);
}

// The latest that has both types, or else the latest that has the variable's.
static void put_choice(writer *w, const vec<const inductor *> &found, span variable, int step) {
  for (bool needs_step_type : {true, false}) {
    for (const inductor *i : found) {
      put(w, "__builtin_choose_expr (");
      put_type_test(w, i, variable);
      if (needs_step_type)
        put(w, "&& __builtin_types_compatible_p ( __typeof__ ( %v ) , %v )", step, i->step_type);
      put(w, ", %v ,", i->holder);
    }
  }
  put(w, "%v", found[0]->holder);
  for (unsigned i = 0; i < 2 * found.length(); i++)
    put(w, ")");
}

static void put_built_in(writer *w, bool is_sum, span variable, int step, int count) {
  if (is_sum)
    put(w, "% = ( __typeof__ ( % ) ) ( % + %v * %v ) ;", variable, variable, variable, step, count);
  else
    put_power(w, variable, step, count);
}

static span any_type_test(location_t location, const vec<const inductor *> &found, span variable) {
  writer w = begin_draft(location);
  put(&w, "( 0");
  for (const inductor *i : found) {
    put(&w, "||");
    put_type_test(&w, i, variable);
  }
  put(&w, ")");
  return end_draft(&w);
}

static void put_call_in_c(writer *w, const vec<const inductor *> &found, span variable, int step,
                          int count) {
  put(w, "% =", variable);
  put_choice(w, found, variable, step);
  put(w, "( % , %v , %v ) ;", variable, step, count);
}

// Both branches must be valid, so the one that is not taken gets operands that suit it.
static void put_call_or_built_in(writer *w, const vec<const inductor *> &found, bool is_sum,
                                 span variable, int step, int count) {
  span is_declared = any_type_test(w->location, found, variable);
  writer declared = begin_draft(w->location), other = begin_draft(w->location);
  int declared_step = new_stand_in(), other_step = new_stand_in();
  put(&declared, "__builtin_choose_expr ( % , % , * ( %v * ) 0 )", is_declared, variable,
      found[0]->type);
  put(&other, "__builtin_choose_expr ( % , * ( int * ) 0 , % )", is_declared, variable);
  put(w,
      "if ( % ) { __extension__ __auto_type %v = __builtin_choose_expr ( % , %v , * ( %v * ) 0 ) ;",
      is_declared, declared_step, is_declared, step, found[0]->step_type);
  put_call_in_c(w, found, end_draft(&declared), declared_step, count);
  put(w, "} else { __extension__ __auto_type %v = __builtin_choose_expr ( % , 0 , %v ) ;",
      other_step, is_declared, step);
  put_built_in(w, is_sum, end_draft(&other), other_step, count);
  put(w, "}");
}

static bool is_in_namespace(const char *name) {
  return !*name || startswith(phrase("%s ", current_namespace_name()), phrase("%s ", name));
}

static void put_call_in_cxx(writer *w, const inductor *i, span identifier, span variable, int step,
                            int count) {
  token *last = identifier.end->previous;
  if (i->holder && last == identifier.first)
    put(w, "%v ::", i->holder);
  put(w, phrase("%% %s ( %% , %%v , %%v", i->name), (span){identifier.first, last}, variable, step,
      count);
  if (i->name_space && is_in_namespace(i->name_space)) {
    put(w, phrase(", ( char ( * ) [ sizeof %s_for (", i->name));
    put_address(w, variable);
    put(w, ") ] ) 0");
  }
  put(w, ") ;");
}

void put_inductor(writer *w, span identifier, span variable, int step, int count) {
  token *last = identifier.end->previous;
  auto_vec<const inductor *> found;
  visible_inductors(function_name(last), &found);
  if (found.is_empty())
    return put_built_in(w, is(last, CPP_PLUS), variable, step, count);
  if (lang_GNU_CXX())
    return put_call_in_cxx(w, found[0], identifier, variable, step, count);
  if (!is(last, CPP_NAME))
    return put_call_or_built_in(w, found, is(last, CPP_PLUS), variable, step, count);
  put(w, "{ __extension__ _Static_assert ( % , %s ) ;", any_type_test(w->location, found, variable),
      "the induction is not declared for this type");
  put_call_in_c(w, found, variable, step, count);
  put(w, "}");
}
