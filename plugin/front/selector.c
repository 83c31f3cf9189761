// SPDX-License-Identifier: GPL-3.0-or-later
// The context selectors of selector.h.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "ir/names.h"
#include "front/rewrite.h"
#include "front/selector.h"
#include "target/target.h"
#include "variants/variants.h"

enum property_form { NO_PROPERTY, NAMES, EXPRESSION, CLAUSES, ANYTHING };

static bool is_in_set(const trait_tokens *t, const char *set) {
  return strcmp(t->set, set) == 0;
}

static const char *name_of(const trait_tokens *t) {
  return word_of(t->whole.first);
}

static bool is_of_device(const trait_tokens *t) {
  return is_among(t->set, {"device", "target_device"});
}

// ANYTHING is for a trait that we do not know.
static property_form form_of(const trait_tokens *t) {
  const char *name = name_of(t);
  if (is_in_set(t, "construct"))
    return is_among(name, {"target", "teams", "parallel", "for", "simd", "dispatch"}) ? NO_PROPERTY
                                                                                      : ANYTHING;
  if (is_in_set(t, "user"))
    return is_among(name, {"condition"}) ? EXPRESSION : ANYTHING;
  if (is_in_set(t, "target_device") && is_among(name, {"device_num"}))
    return EXPRESSION;
  if (is_of_device(t))
    return is_among(name, {"kind", "arch", "isa", "vendor", "uid"}) ? NAMES : ANYTHING;
  if (is_among(name, {"vendor", "extension", "atomic_default_mem_order"}))
    return NAMES;
  if (is_among(name, {"requires"}))
    return CLAUSES;
  return is_requirement(name) ? NO_PROPERTY : ANYTHING;
}

static void list_properties(const trait_tokens *t, vec<span> *properties) {
  if (t->properties.first && form_of(t) == EXPRESSION)
    properties->safe_push(t->properties);
  else if (t->properties.first && form_of(t) != NO_PROPERTY)
    split_list(t->properties, properties);
}

// A name may be written as a string.
static const char *text_of(span property) {
  const cpp_token *value = &property.first->value;
  return is(property.first, CPP_STRING)
             ? phrase("%.*s", (int)value->val.str.len - 2, value->val.str.text + 1)
             : word_of(property.first);
}

// ---- Reading ----

static bool check_properties(const trait_tokens *t) {
  property_form form = form_of(t);
  auto_vec<span, 4> items;
  if (form == ANYTHING) {
    warning_at(t->whole.first->value.src_loc, 0, "%qs is not a trait of %qs, so never matches",
               name_of(t), t->set);
    return true;
  }
  if (form == NO_PROPERTY)
    return !t->properties.first || is(t->whole.first, "simd") ||
           expected(t->whole.first->next, "',' or '}'");
  if (!t->properties.first)
    return expected(t->whole.end, "'('");
  if (!read_list(t->properties, form == EXPRESSION ? "an expression" : "a name", &items))
    return false;
  if (form == EXPRESSION)
    return items.length() == 1 || expected(items[0].end, "')'");
  for (span item : items) {
    if (!is(item.first, CPP_NAME) && !is(item.first, CPP_STRING))
      return expected(item.first, "a name or a string");
    if (form == NAMES && item.first->next != item.end)
      return expected(item.first->next, "',' or ')'");
  }
  return true;
}

static bool read_trait(const char *set, span item, vec<trait_tokens> *traits) {
  clause_tokens c, score;
  if (!read_clause(item.first, &c))
    return expected(item.first, "the name of a trait");
  if (c.last->next != item.end)
    return expected(c.last->next, "',' or '}'");
  trait_tokens t = {set, item, {}, c.arguments};
  if (!is_empty(c.arguments) && is(c.arguments.first, "score") &&
      read_clause(c.arguments.first, &score) && score.arguments.first &&
      is(score.last->next, CPP_COLON)) {
    if (is_of_device(&t) || is_in_set(&t, "construct")) {
      error_at(score.name->value.src_loc, "a trait of %qs cannot have a score", set);
      return false;
    }
    if (!check_one_expression(&score))
      return false;
    t.score = score.arguments;
    t.properties.first = score.last->next->next;
  }
  for (const trait_tokens &earlier : *traits) {
    if (is_in_set(&earlier, set) && is(item.first, name_of(&earlier))) {
      error_at(item.first->value.src_loc, "%qs appears twice in %qs", name_of(&t), set);
      return false;
    }
  }
  return check_properties(traits->safe_push(t));
}

static bool read_set(span s, vec<trait_tokens> *traits) {
  const char *set = word_of(s.first);
  if (!is_among(set, {"construct", "device", "target_device", "implementation", "user"}))
    return expected(s.first, "'construct', 'device', 'target_device', 'implementation' or 'user'");
  for (const trait_tokens &earlier : *traits) {
    if (is_in_set(&earlier, set)) {
      error_at(s.first->value.src_loc, "%qs appears twice in this selector", set);
      return false;
    }
  }
  token *equals = s.first->next;
  if (!is(equals, CPP_EQ))
    return expected(equals, "'='");
  if (!is(equals->next, CPP_OPEN_BRACE))
    return expected(equals->next, "'{'");
  if (after_group(equals->next) != s.end)
    return expected(after_group(equals->next), "',' or the end of the selector");
  auto_vec<span, 4> items;
  split_list({equals->next->next, s.end->previous}, &items);
  for (span item : items)
    if (!read_trait(set, item, traits))
      return false;
  return true;
}

bool read_selector(span s, vec<trait_tokens> *traits) {
  auto_vec<span, 4> sets;
  split_list(s, &sets);
  for (span set : sets)
    if (!read_set(set, traits))
      return false;
  return true;
}

// ---- Judging ----

static verdict verdict_of(bool matches) {
  return matches ? ALWAYS : NEVER;
}

static verdict worse(verdict a, verdict b) {
  return MIN(a, b);
}

static verdict judge_device(const char *trait, const char *text, selector_place place) {
  if (is_among(trait, {"vendor", "uid"}))
    return NEVER;
  omp_device_kind_arch_isa which = is_among(trait, {"kind"})   ? omp_device_kind
                                   : is_among(trait, {"arch"}) ? omp_device_arch
                                                               : omp_device_isa;
  bool on_host = host_has(which, get_identifier(text));
  if ((device_of_file->has_own_compiler || place == ON_ANY_DEVICE) &&
      device_of_file->has(which, get_identifier(text)) != on_host)
    return PERHAPS;
  // A function may have instruction sets that its file lacks.
  if (which == omp_device_isa && place != OUTSIDE_FUNCTIONS && targetm.omp.device_kind_arch_isa &&
      targetm.omp.device_kind_arch_isa(which, text))
    return PERHAPS;
  return verdict_of(on_host);
}

static bool implementation_has(const char *trait, span property) {
  clause_tokens c;
  if (is_among(trait, {"requires"}))
    return read_clause(property.first, &c) &&
           is_required(is(c.name, "atomic_default_mem_order") && !is_empty(c.arguments)
                           ? word_of(c.arguments.first)
                           : word_of(c.name));
  return is_among(trait, {"vendor"})
             ? is_among(text_of(property), {"gnu"})
             : is_among(trait, {"atomic_default_mem_order"}) && is_required(text_of(property));
}

static verdict judge_property(const trait_tokens *t, span property, selector_place place) {
  long value;
  if (is_in_set(t, "user"))
    return evaluate_tokens(property, &value) ? verdict_of(value) : PERHAPS;
  if (is_in_set(t, "device"))
    return judge_device(name_of(t), text_of(property), place);
  if (is_in_set(t, "target_device"))
    return is_among(name_of(t), {"vendor", "uid"}) ? NEVER : PERHAPS;
  return verdict_of(implementation_has(name_of(t), property));
}

static verdict judge_trait(const trait_tokens *t, selector_place place) {
  if (form_of(t) == ANYTHING)
    return NEVER;
  if (is_in_set(t, "construct"))
    return place != OUTSIDE_FUNCTIONS ? PERHAPS : NEVER;
  if (form_of(t) == NO_PROPERTY)
    return verdict_of(is_required(name_of(t)));
  auto_vec<span, 4> properties;
  list_properties(t, &properties);
  verdict worst = ALWAYS;
  for (span property : properties)
    worst = worse(worst, judge_property(t, property, place));
  return worst;
}

verdict judge_selector(const vec<trait_tokens> &traits, selector_place place) {
  verdict worst = ALWAYS;
  for (const trait_tokens &t : traits)
    worst = worse(worst, judge_trait(&t, place));
  return worst;
}

// ---- Other forms ----

tree selector_tree(const vec<trait_tokens> &traits) {
  auto_vec<selector_trait, 8> rows;
  for (const trait_tokens &t : traits) {
    long score = 0, value = 0;
    if (t.score.first && (!evaluate_tokens(t.score, &score) || score < 0))
      return NULL_TREE;
    selector_trait row = {t.set, name_of(&t), t.score.first ? size_int(score) : NULL_TREE, NULL};
    auto_vec<span, 4> properties;
    list_properties(&t, &properties);
    if (properties.is_empty())
      rows.safe_push(row);
    for (span property : properties) {
      if (form_of(&t) == EXPRESSION && !evaluate_tokens(property, &value))
        return NULL_TREE;
      row.property = form_of(&t) == EXPRESSION ? constant_boolean_node(value, boolean_type_node)
                                               : get_identifier(text_of(property));
      rows.safe_push(row);
    }
  }
  return make_selector(rows);
}

void put_selector(writer *w, const vec<trait_tokens> &traits) {
  token *start = w->last;
  for (const char *set : {"construct", "device", "target_device", "implementation", "user"}) {
    token *before = w->last;
    for (const trait_tokens &t : traits) {
      if (!is_in_set(&t, set))
        continue;
      put(w, w->last != before ? "," : phrase("%s%s = {", w->last == start ? "" : ", ", set));
      put(w, "%", t.whole);
    }
    if (w->last != before)
      put(w, "}");
  }
}

// An empty string stands for a part that is lacking.
static void put_row_start(writer *w, const trait_tokens *t) {
  put(w, phrase(", \"%s\" , \"%s\"", t->set, name_of(t)));
  if (t->score.first)
    put_integer(w, t->score);
  else
    put(w, ", \"\"");
}

void put_selector_operands(writer *w, const vec<trait_tokens> &traits) {
  for (const trait_tokens &t : traits) {
    auto_vec<span, 4> properties;
    list_properties(&t, &properties);
    if (properties.is_empty()) {
      put_row_start(w, &t);
      put(w, ", \"\"");
    }
    for (span property : properties) {
      put_row_start(w, &t);
      if (is_in_set(&t, "user"))
        put_condition(w, property);
      else if (form_of(&t) == EXPRESSION)
        put_integer(w, property);
      else if (is(property.first, CPP_STRING))
        put(w, ", %", property);
      else
        put(w, phrase(", \"%s\"", text_of(property)));
    }
  }
}
