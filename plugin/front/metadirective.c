// SPDX-License-Identifier: GPL-3.0-or-later
// `metadirective`. Where the tokens show which variant applies, that takes its place. Otherwise
// each that may apply gets a copy of the statement, and read/metadirective.c chooses:
//
//   { if (MARKER(WHEN, selector), 1) { #pragma omp VARIANT
//                                      statement }
//     else if (MARKER(WHEN), 1) { #pragma omp OTHERWISE
//                                 statement } }
#include "gcc/bridge.h"

#include "ir/region.h"
#include "ir/names.h"
#include "front/rewrite.h"
#include "front/selector.h"
#include "variants/variants.h"

struct variant {
  span selector;  // Null for the fallback.
  span directive; // Empty for `nothing`.
  verdict matches;
  bool parts_devices; // The checking device may make another choice than the host.
};

// ---- Kinds of variant ----

static bool has_words(span s, const char *first, const char *second) {
  return !is_empty(s) && is(s.first, first) && s.first->next != s.end && is(s.first->next, second);
}

static bool takes_statement(span d) {
  if (is_empty(d))
    return false;
  if (is(d.first, "ordered"))
    return !has_words(d, "ordered", "depend") && !has_words(d, "ordered", "doacross");
  if (is(d.first, "target"))
    return !has_words(d, "target", "enter") && !has_words(d, "target", "exit") &&
           !has_words(d, "target", "update");
  return !is_among(word_of(d.first),
                   {"barrier", "taskwait", "taskyield", "flush", "cancel", "cancellation",
                    "cancellation_point", "depobj", "interop", "error", "target_enter_data",
                    "target_exit_data", "target_update"});
}

static bool is_declarative(span d) {
  return !is_empty(d) &&
         (startswith(word_of(d.first), "declare") ||
          is_among(word_of(d.first), {"threadprivate", "groupprivate", "allocate", "requires",
                                      "assumes", "begin", "section", "scan"}));
}

// ---- Reading ----

static bool check_variant(span *directive) {
  if (is_only(*directive, "nothing"))
    directive->first = directive->end;
  if (is_empty(*directive))
    return true;
  if (is(directive->first, "metadirective") || has_words(*directive, "begin", "metadirective")) {
    error_at(directive->first->value.src_loc, "a variant cannot be another %<metadirective%>");
    return false;
  }
  return is(directive->first, CPP_NAME) || expected(directive->first, "the name of a directive");
}

// Whether the host's compiler takes it in a branch. A variant for `nohost` is often for another
// compiler, or has `teams`, which must be all that is in its `target`.
static bool suits_host(span directive) {
  clause_tokens c;
  for (token *t = directive.first; t != directive.end; t = after_group(t))
    if (read_clause(t, &c) &&
        !is_among(word_of(t),
                  {"nothing",      "parallel",    "for",         "simd",      "task",
                   "taskloop",     "single",      "masked",      "master",    "critical",
                   "barrier",      "taskwait",    "num_threads", "if",        "private",
                   "firstprivate", "lastprivate", "shared",      "reduction", "linear",
                   "schedule",     "collapse",    "nowait",      "simdlen",   "safelen",
                   "grainsize",    "num_tasks"}))
      return false;
  return true;
}

static bool all_suit_host(const pragma *p) {
  bool has_body = false;
  for (const clause_tokens &c : p->clauses) {
    token *colon = is(c.name, "when") ? find_outside_brackets(c.arguments, CPP_COLON) : NULL;
    span directive = {colon ? colon->next : c.arguments.first, c.arguments.end};
    if (!suits_host(directive))
      return false;
    has_body |= !is_only(directive, "nothing") && takes_statement(directive);
  }
  token *last = has_body ? last_of_statement(after(p->last)) : NULL;
  return !has_body || (last && !defines_static_variable({p->last->next, after(last)}));
}

static bool names_side(const vec<trait_tokens> &traits) {
  auto_vec<trait_tokens, 4> one;
  for (const trait_tokens &t : traits) {
    one.truncate(0);
    one.safe_push(t);
    if (judge_selector(one, IN_FUNCTION) != judge_selector(one, ON_ANY_DEVICE))
      return true;
  }
  return false;
}

static bool read_when(const pragma *p, const clause_tokens *c, variant *v) {
  token *colon = find_outside_brackets(c->arguments, CPP_COLON);
  auto_vec<trait_tokens, 4> traits;
  if (!colon)
    return expected(c->last, "':' and a directive");
  *v = {{c->arguments.first, colon}, {colon->next, c->last}, NEVER, false};
  if (!read_selector(v->selector, &traits))
    return false;
  v->matches = judge_selector(traits, is_at_file_scope() ? OUTSIDE_FUNCTIONS : IN_FUNCTION);
  v->parts_devices = !is_at_file_scope() && names_side(traits) && all_suit_host(p);
  if (v->parts_devices)
    v->matches = judge_selector(traits, ON_ANY_DEVICE);
  return true;
}

// Lists those that may apply. The fallback is always there, and is the last.
static bool read_variants(const pragma *p, unsigned words_in_name, vec<variant> *variants) {
  static const clause_form forms[] = {{"when", ARGUMENTS | REPEATS},
                                      {"otherwise", ARGUMENTS | NO_ARGUMENTS},
                                      {"default", ARGUMENTS | NO_ARGUMENTS},
                                      {}};
  if (!check_clauses(p, forms, words_in_name))
    return false;
  variant fallback = {{}, {}, ALWAYS, false};
  if (clause_named(p, "otherwise") && clause_named(p, "default")) {
    error_at(p->location, "%qs cannot have both %<otherwise%> and %<default%>", p->name);
    return false;
  }
  for (unsigned i = words_in_name - 1; i < p->clauses.length(); i++) {
    const clause_tokens *c = &p->clauses[i];
    variant v = {{}, c->arguments, ALWAYS, false};
    if ((is(c->name, "when") && !read_when(p, c, &v)) || !check_variant(&v.directive))
      return false;
    if (!v.selector.first)
      fallback = v;
    else if (v.matches != NEVER)
      variants->safe_push(v);
  }
  variants->safe_push(fallback);
  return true;
}

// ---- Choosing ----

// A warning has dropped the variant, so reading it again says nothing.
static void traits_of(const variant *v, vec<trait_tokens> *traits) {
  if (v->selector.first)
    read_selector(v->selector, traits);
}

// A device trait's score depends on how many constructs are around, which is not known here.
static bool weighs_devices_against_scores(const vec<variant> &variants) {
  bool has_device = false, has_score = false;
  for (const variant &v : variants) {
    auto_vec<trait_tokens, 4> traits;
    traits_of(&v, &traits);
    for (const trait_tokens &t : traits) {
      has_device |= is_among(t.set, {"device"});
      has_score |= t.score.first != NULL;
    }
  }
  return has_device && has_score && variants.length() > 2 && !is_at_file_scope();
}

// Null if it is not known yet.
static const variant *sure_choice(const vec<variant> &variants) {
  auto_vec<tree, 4> selectors;
  for (const variant &v : variants) {
    auto_vec<trait_tokens, 4> traits;
    traits_of(&v, &traits);
    tree selector = v.selector.first ? selector_tree(traits) : NULL_TREE;
    if (v.matches != ALWAYS || (v.selector.first && !selector))
      return NULL;
    selectors.safe_push(selector);
  }
  return weighs_devices_against_scores(variants) ? NULL : &variants[best_selector(selectors)];
}

// ---- Writing ----

static void put_variant(writer *w, span directive) {
  if (is_empty(directive))
    return;
  if (pragma_number(word_of(directive.first)))
    put_directive(w, directive);
  else
    expected(directive.first, "the name of a directive");
}

// The parser would stop at an `error` in every variant, and not only in the one that applies.
static void put_branch(writer *w, const variant *v, span body, bool is_first) {
  auto_vec<trait_tokens, 4> traits;
  traits_of(v, &traits);
  put(w, is_first ? "if ( %m , %d" : "else if ( %m , %d", MARK_WHEN,
      (long)(defines_static_variable(body) ? WHEN_HAS_STATIC
             : v->parts_devices            ? WHEN_PARTS_DEVICES
                                           : WHEN_PLAIN));
  put_selector_operands(w, traits);
  put(w, ") , 1 ) {");
  writer inside = *w;
  if (is_empty(v->directive) || !is(v->directive.first, "error"))
    put_variant(&inside, v->directive);
  else
    put_deferred_error(&inside, v->directive);
  w->last = inside.last;
  put_copy_of_statement(w, body, is_first);
  put(w, "}");
}

static void put_branches(const pragma *p, const vec<variant> &variants) {
  bool has_body = false;
  for (const variant &v : variants) {
    if (is_declarative(v.directive) || is_at_file_scope())
      return sorry_at(p->location, "a %<metadirective%> that is not a statement must be settled by "
                                   "literals, and be the same for every device");
    has_body |= takes_statement(v.directive);
  }
  token *last = has_body ? last_of_statement(after(p->last)) : p->last;
  if (has_body && !last) {
    expected(p->last->next, "a complete statement, for 'metadirective',");
    return;
  }
  span body = {p->last->next, has_body ? after(last) : p->last->next};
  writer w = {p->last, p->location};
  if (has_body) // Its last token keeps the link that ends the span.
    erase(body.first, last);
  put(&w, "{");
  for (const variant &v : variants)
    put_branch(&w, &v, body, &v == &variants[0]);
  put(&w, "}");
}

static bool is_all_nothing(const vec<variant> &variants) {
  for (const variant &v : variants)
    if (!is_empty(v.directive))
      return false;
  return true;
}

static void put_choice(const pragma *p, const vec<variant> &variants) {
  writer w = {p->last, p->location};
  if (const variant *chosen = sure_choice(variants))
    put_variant(&w, chosen->directive);
  else if (!is_all_nothing(variants))
    put_branches(p, variants);
}

void replace_metadirective(pragma *p) {
  auto_vec<variant, 4> variants;
  if (read_variants(p, 1, &variants))
    put_choice(p, variants);
}

static bool all_stand_alone(const vec<variant> &variants) {
  for (const variant &v : variants)
    if (takes_statement(v.directive) || is_declarative(v.directive))
      return false;
  return !is_at_file_scope();
}

// GCC's parser would see it as it is written.
static bool any_needs_rewriting(const vec<variant> &variants) {
  for (const variant &v : variants)
    if (!is_empty(v.directive) && pragma_number(word_of(v.directive.first)) &&
        !is_taken_from_gcc(word_of(v.directive.first)) && needs_rewriting(v.directive))
      return true;
  return false;
}

static bool any_parts_devices(const vec<variant> &variants) {
  for (const variant &v : variants)
    if (v.parts_devices)
      return true;
  return false;
}

// GCC's own parser may lose the fallback when nothing else can match, and the clause after an empty
// variant. It may also run the next statement before a variant that stands alone.
void edit_native_metadirective(pragma *p) {
  auto_vec<variant, 4> variants;
  bool is_valid = read_variants(p, 1, &variants);
  if (!is_valid || sure_choice(variants) || all_stand_alone(variants) ||
      any_needs_rewriting(variants) || any_parts_devices(variants) ||
      leads_to_added(after(p->last))) {
    if (is_valid)
      put_choice(p, variants);
    return erase(p->first, p->last);
  }
  for (const clause_tokens &c : p->clauses) {
    writer w = writer_before(c.last);
    if (is(c.name, "when") && is(w.last, CPP_COLON))
      put(&w, "nothing");
  }
}

// ---- begin and end ----

// The directive that ends what `directive` opens, if it needs one.
static const char *end_of(span directive) {
  if (has_words(directive, "begin", "assumes"))
    return "#end assumes \n";
  if (has_words(directive, "begin", "declare"))
    return is(directive.first->next->next, "variant") ? "#end declare variant \n"
                                                      : "#end declare target \n";
  return has_words(directive, "declare", "target") && directive.first->next->next == directive.end
             ? "#end declare target \n"
             : NULL;
}

void replace_begin_metadirective(pragma *p) {
  auto_vec<variant, 4> variants;
  p->name = "begin metadirective";
  token *end = find_end(p, {"metadirective"});
  if (!end)
    return;
  writer before = {p->last, p->location}, behind = writer_before(end);
  bool is_one_statement = p->last->next != end && last_of_statement(p->last->next) == end->previous;
  erase(end, end_of_pragma(end));
  if (!read_variants(p, 2, &variants))
    return;
  const variant *chosen = sure_choice(variants);
  if (chosen && end_of(chosen->directive)) {
    token *last = behind.last;
    put(&behind, end_of(chosen->directive));
    last->next->is_final = false;
  } else if (!is_one_statement && !is_at_file_scope()) {
    put(&behind, "}");
    put(&before, "{");
  }
  put_choice(p, variants);
}
