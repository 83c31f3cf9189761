// SPDX-License-Identifier: GPL-3.0-or-later
// `[[omp::directive(...)]]`, `[[omp::sequence(...)]]` and `[[omp::decl(...)]]`. Where a statement's
// attributes need rewriting, or GCC would ignore them, all of them first become pragmas. Any others
// are left to GCC.
#include "gcc/bridge.h"

#include "front/rewrite.h"

enum { MAX_SEQUENCE_DEPTH = 64 };

struct attributes {
  token *last = NULL;
  auto_vec<span, 4> directives;
  auto_vec<span, 1> for_variables; // Those in `decl` that are yet to get their list.
  bool has_decl = false, has_others = false;
};

static bool is_spelled(const token *t, const char *word) {
  return is(t, word) || is(t, ACONCAT(("__", word, "__", NULL)));
}

static bool takes_list(span directive) {
  return is_among(word_of(directive.first),
                  {"threadprivate", "groupprivate", "allocate", "declare_target"}) ||
         (is(directive.first, "declare") && is(directive.first->next, "target"));
}

static void read_attribute_list(span list, bool is_in_omp, int depth, attributes *found) {
  auto_vec<span, 4> items;
  split_list(list, &items);
  for (span item : items) {
    bool is_qualified = is_spelled(item.first, "omp") && is(item.first->next, CPP_SCOPE);
    clause_tokens c;
    bool is_omp = (is_in_omp || is_qualified) && depth < MAX_SEQUENCE_DEPTH &&
                  read_clause(is_qualified ? item.first->next->next : item.first, &c) &&
                  c.last->next == item.end && !is_empty(c.arguments);
    bool is_known = is_omp && pragma_number(word_of(c.arguments.first));
    bool is_decl = is_known && is_spelled(c.name, "decl");
    found->has_decl |= is_decl;
    if (is_omp && is_spelled(c.name, "sequence"))
      read_attribute_list(c.arguments, true, depth + 1, found);
    else if (is_decl && takes_list(c.arguments))
      found->for_variables.safe_push(c.arguments);
    else if (is_decl || (is_known && is_spelled(c.name, "directive")))
      found->directives.safe_push(c.arguments);
    else
      found->has_others |= !is_empty(item);
  }
}

static void read_attributes(token *t, attributes *found) {
  for (; is(t, CPP_OPEN_SQUARE) && is(after(t), CPP_OPEN_SQUARE); t = after(found->last)) {
    token *inner = closer_of(t->next);
    if (!inner || !is(after(inner), CPP_CLOSE_SQUARE))
      return;
    span list = {t->next->next, inner};
    bool uses_omp = is(list.first, "using") && is_spelled(list.first->next, "omp") &&
                    is(list.first->next->next, CPP_COLON);
    if (uses_omp)
      list.first = list.first->next->next->next;
    read_attribute_list(list, uses_omp, 0, found);
    found->last = inner->next;
  }
}

static bool has_word(span s, const char *word) {
  for (token *t = s.first; t != s.end; t = t->next)
    if (is(t, word))
      return true;
  return false;
}

static bool has_newer_spelling(span d) {
  return (has_word(d, "depend") && has_word(d, "omp_all_memory")) || has_word(d, "inoutset") ||
         (is(d.first, "ordered") && has_word(d, "doacross")) ||
         (is(d.first, "taskwait") && has_word(d, "nowait")) ||
         (is(d.first, "declare") && is(d.first->next, "target") && has_word(d, "enter")) ||
         (is(d.first, "end") && is(d.first->next, "assumes"));
}

static bool has_extension(span d) {
  return has_word(d, "ompx_bare") || has_word(d, "ompx_attribute") ||
         has_word(d, "ompx_dyn_cgroup_mem") || has_word(d, "dyn_groupprivate") ||
         (flag_openmp && is_among(word_of(d.first), {"allocate", "groupprivate"}));
}

// A construct that moves data may need the mappers, or have items that only maps.c can judge.
static bool has_newer_maps(span d) {
  if (is(d.first, "target"))
    return has_mappers() || has_newer_map_clause(d);
  return is_among(word_of(d.first), {"declare", "begin"}) &&
         (has_word(d, "mapper") || (!PARSES_PRESENT && has_word(d, "indirect")));
}

static bool has_newer_clause(span d) {
  clause_tokens c;
  for (token *t = d.first; t != d.end; t = after_group(t))
    if (read_clause(t, &c) &&
        (is_among(word_of(t),
                  {"transparent", "threadset", "replayable", "combiner", "induction"}) ||
         (c.arguments.first && is(t, "firstprivate") && is(c.arguments.first, "saved")) ||
         (c.arguments.first && is(t, "reduction") && has_word(c.arguments, "original")) ||
         (c.arguments.first && is(t, "destroy") && !PARSES_PRESENT) ||
         (!PARSES_OPENMP_52 && is(t, "linear") && find_outside_brackets(c.arguments, CPP_COLON)) ||
         (!PARSES_OPENMP_52 && is(d.first, "scope") &&
          is_among(word_of(t), {"firstprivate", "allocate"}))))
      return flag_openmp;
  return false;
}

static bool has_newer_form(span d) {
  writer w = begin_draft(d.first->value.src_loc);
  token *before = w.last;
  put_directive(&w, d);
  pragma p;
  read_pragma(before->next, &p);
  return has_name_modifier(&p) || has_switch(&p) || has_shaped_dependence(&p) ||
         has_objects_in_clauses(&p) || has_simpler_clause(&p) ||
         (flag_openmp && (needs_splitting(&p) || has_newer_default(&p) || teams_condition(&p) ||
                          has_unparsed_device_addresses(&p) || is_newer_target_data(&p) ||
                          (is_target_region(&p) && clause_named(&p, "device_type"))));
}

bool needs_rewriting(span d) {
  return has_newer_form(d) || has_newer_clause(d) || is_added(word_of(d.first)) ||
         has_extension(d) || (has_word(d, "parallel") && has_newer_team_size(d)) ||
         (flag_openmp && (is(d.first, "requires") || has_newer_maps(d))) ||
         (flag_openmp && is_among(word_of(d.first), {"begin", "end"}) &&
          (is(d.first->next, "metadirective") ||
           (!PARSES_VARIANT_REGIONS && has_word(d, "variant")))) ||
         (!PARSES_OPENMP_52 && has_newer_spelling(d)) ||
         (is(d.first, "target") && has_word(d, "uses_allocators")) ||
         (!PARSES_DISPATCH && is(d.first, "declare") && has_word(d, "construct") &&
          has_word(d, "dispatch"));
}

static bool any_needs_rewriting(const vec<span> &directives) {
  for (span directive : directives)
    if (needs_rewriting(directive))
      return true;
  return false;
}

static bool any_needs_rewriting(const attributes *found) {
  return any_needs_rewriting(found->directives) || any_needs_rewriting(found->for_variables);
}

static bool is_ignored_by_gcc(const attributes *found) {
  if (found->has_decl)
    return !PARSES_DECL_ATTRIBUTE;
  return !found->directives.is_empty() &&
         !(lang_GNU_CXX() ? PARSES_ATTRIBUTES_IN_CXX : PARSES_ATTRIBUTES_IN_C);
}

bool leads_to_added(token *t) {
  for (bool is_in_nest = false;;) {
    if (is(t, "for") && is(after(t), CPP_OPEN_PAREN)) {
      t = after_group(t->next);
      is_in_nest = true;
    } else if (is_in_nest && (is(t, CPP_OPEN_BRACE) || is(t, CPP_SEMICOLON))) {
      t = after(t);
    } else {
      attributes inner;
      read_attributes(t, &inner);
      return is_added(pragma_name(t)) || any_needs_rewriting(&inner);
    }
  }
}

static void put_pragma(writer *w, span directive) {
  if (flag_openmp || !is_among(word_of(directive.first), {"task", "taskwait", "depobj", "end"}))
    put_directive(w, directive);
}

// Returns what then stands in the place of `t`.
static token *convert(token *t, const attributes *found) {
  token *before = t->previous, *last = found->last;
  if (found->has_others) {
    sorry_at(t->value.src_loc, "with this GCC, this directive cannot stand beside another "
                               "kind of attribute; write it as a pragma");
    erase(t, last);
    return after(before);
  }
  if (!found->for_variables.is_empty())
    put_after_declaration(after(last), found->for_variables);
  unsigned count = found->directives.length();
  if (is_among(count ? word_of(found->directives[count - 1].first) : "",
               {"allocate", "assumes", "begin", "end", "declare", "requires", "groupprivate",
                "threadprivate", "scan"}) &&
      is(after(last), CPP_SEMICOLON))
    last = last->next;
  writer w = {last, UNKNOWN_LOCATION};
  for (span directive : found->directives)
    put_pragma(&w, directive);
  erase(t, last);
  return after(before);
}

// Only under a pragma is a bound kept. Attributes that cannot become pragmas are left as they are.
static bool takes_loop_with_bound(const attributes *found) {
  span last = found->directives[found->directives.length() - 1];
  bool takes_loop = false;
  for (const char *word : {"for", "simd", "loop", "distribute", "taskloop"})
    takes_loop |= has_word(last, word);
  return takes_loop && !found->has_others && has_bound_to_keep(after(found->last));
}

void convert_attributes(token *t) {
  attributes found;
  read_attributes(t, &found);
  const cpp_token *previous = last_parsed();
  bool follows_name = previous->type == CPP_NAME &&
                      !is_among((const char *)NODE_NAME(previous->val.node.node), {"else", "do"});
  if (follows_name && !found.directives.is_empty()) { // No pragma can stand in a declaration.
    if (!is_ignored_by_gcc(&found) && !any_needs_rewriting(&found))
      return;
    sorry_at(t->value.src_loc, "with this GCC, this attribute must start its declaration");
    erase(t, found.last);
  } else if (is_ignored_by_gcc(&found) || any_needs_rewriting(&found) ||
             (!found.directives.is_empty() &&
              (leads_to_added(after(found.last)) || takes_loop_with_bound(&found)))) {
    convert(t, &found);
  }
}

token *convert_inner_attributes(token *t) {
  attributes found;
  read_attributes(t, &found);
  bool is_converted = is_ignored_by_gcc(&found) || any_needs_rewriting(&found);
  return is_converted && !found.has_decl ? convert(t, &found) : t;
}
