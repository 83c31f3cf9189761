// SPDX-License-Identifier: GPL-3.0-or-later
// The items of items.h. An lvalue becomes a section of a pointer, and a section that is not
// contiguous gets an iterator for each dimension that has gaps:
//
//   *s.p            s.p[0:1]
//   f(x)[1:n]       p[1:n], after p = f(x)
//   a[i]->x         w->m->x, where w points to a structure whose member m lies over a[i]
//   a[1:n:2]        a[1 + i * 2 : 1], for i from 0 up to n
#include "gcc/bridge.h"

#include "ir/region.h"
#include "ir/names.h"
#include "front/items.h"

// Any of its parts may be empty.
struct subscript {
  span lower, length, stride;
  bool is_section;
};

// ---- Reading ----

// Two colons may have been read as one token.
static token *find_separator(span s) {
  token *both = find_outside_brackets(s, CPP_SCOPE);
  return find_range_colon(s) ?: both && !(lang_GNU_CXX() && is(both->next, CPP_NAME)) ? both : NULL;
}

static subscript read_subscript(token *opener) {
  span inside = {opener->next, closer_of(opener)};
  token *first = find_separator(inside);
  if (!first)
    return {inside, {}, {}, false};
  span rest = {first->next, inside.end};
  if (is(first, CPP_SCOPE))
    return {{inside.first, first}, {}, rest, true};
  token *second = find_separator(rest);
  return {{inside.first, first},
          {rest.first, second ?: rest.end},
          second ? (span){second->next, rest.end} : (span){},
          true};
}

// Its end, if it has none.
static token *first_section(span item) {
  token *t = item.first;
  while (t != item.end && !(is(t, CPP_OPEN_SQUARE) && read_subscript(t).is_section))
    t = after_group(t);
  return t;
}

// A name, with members and subscripts.
static bool is_plain(span s) {
  bool takes_name = true;
  for (token *t = s.first; t != s.end; t = after_group(t)) {
    if (token *closer = template_closer(t, s.end, false))
      t = closer;
    else if (takes_name ? !is(t, CPP_NAME) && !is(t, CPP_SCOPE)
                        : !is(t, CPP_DOT) && !is(t, CPP_DEREF) && !is(t, CPP_SCOPE) &&
                              !is(t, CPP_OPEN_SQUARE))
      return false;
    else
      takes_name = !is(t, CPP_NAME) && !is(t, CPP_OPEN_SQUARE);
  }
  return !takes_name;
}

static bool is_parenthesised(span s) {
  return !is_empty(s) && is(s.first, CPP_OPEN_PAREN) && after_group(s.first) == s.end;
}

static span inside_of(token *opener) {
  return {opener->next, closer_of(opener)};
}

bool is_shaping(const token *t) {
  return is(t, CPP_OPEN_PAREN) && is(t->next, CPP_OPEN_SQUARE);
}

static bool has_shape(span item) {
  return is_shaping(item.first) || (is(item.first, CPP_OPEN_PAREN) && is_shaping(item.first->next));
}

// From the first section on. None if anything else follows them.
static void list_subscripts(span item, vec<subscript> *subscripts) {
  for (token *t = first_section(item); t != item.end; t = after_group(t)) {
    if (!is(t, CPP_OPEN_SQUARE))
      return subscripts->truncate(0);
    subscripts->safe_push(read_subscript(t));
  }
}

static bool has_stride(const vec<subscript> &subscripts) {
  for (const subscript &s : subscripts)
    if (s.stride.first)
      return true;
  return false;
}

// The parser takes a section of several dimensions to be contiguous, unless it can prove it is not.
static bool may_have_gaps(span item) {
  auto_vec<subscript, 4> subscripts;
  list_subscripts(item, &subscripts);
  bool has_rows = false, has_gaps = false;
  for (const subscript &s : subscripts) {
    has_gaps |= has_rows && !(is_empty(s.lower) && is_empty(s.length));
    has_rows |= s.is_section && literal_value(s.length) != 1;
  }
  return has_stride(subscripts) || has_gaps;
}

// What is no lvalue at all is left for the parser to report. A newer one still takes no call, and
// in C nothing more in `to` or `from`.
static bool is_unparsed_lvalue(span item, bool is_motion) {
  bool is_native = PARSES_PRESENT && (lang_GNU_CXX() || !is_motion) &&
                   !find_outside_brackets({after_group(item.first), item.end}, CPP_OPEN_PAREN);
  return !is_native && !is_plain(item) &&
         (is(item.first, CPP_MULT) || is(item.first, CPP_OPEN_PAREN) ||
          (is(item.first, CPP_NAME) && find_outside_brackets(item, CPP_OPEN_PAREN)));
}

// The token after the last element that is itself followed as a pointer, as in `rows[i]->count` or
// `rows[i][j].count`; or null. The parser of GCC 11 has no `->` to rewrite it with.
static token *after_pointer_element(span item) {
  token *found = NULL, *end = first_section(item);
  if (PARSES_PRESENT || !PARSES_OPENMP_51 || !is_plain(item))
    return NULL;
  for (token *t = item.first; t != end; t = after_group(t)) {
    token *next = after_group(t);
    if (is(t, CPP_OPEN_SQUARE) && next != end &&
        (is(next, CPP_DEREF) || (is(next, CPP_OPEN_SQUARE) && is(after_group(next), CPP_DOT))))
      found = next;
  }
  return found;
}

// The parser would take `rows[i][:n]` for a second section of `rows`, beside `rows[:count]`.
static bool repeats_base(span item, const sibling_items *siblings) {
  auto is_subscripted = [](span s) {
    return !is_empty(s) && is(s.first, CPP_NAME) && is(s.first->next, CPP_OPEN_SQUARE) &&
           !find_outside_brackets(s, CPP_DOT) && !find_outside_brackets(s, CPP_DEREF);
  };
  if (PARSES_PRESENT || !is_subscripted(item) || first_section(item) == item.first->next ||
      first_section(item) == item.end)
    return false;
  for (span other : siblings->all)
    if (other.first != item.first && is_subscripted(other) && is(other.first, word_of(item.first)))
      return true;
  return false;
}

bool is_parsed_item(span item, bool is_motion, const sibling_items *siblings) {
  auto_vec<subscript, 4> subscripts;
  if (is_empty(item))
    return true;
  list_subscripts(item, &subscripts);
  return !has_shape(item) && !is_unparsed_lvalue(item, is_motion) && !has_stride(subscripts) &&
         !(is_motion ? may_have_gaps(item) : repeats_base(item, siblings)) &&
         !after_pointer_element(item);
}

// ---- Lvalues ----

static bool names_variable(const token *t) {
  return !is(t->previous, CPP_DOT) && !is(t->previous, CPP_DEREF) && !is(t->previous, CPP_SCOPE);
}

void rename_uses(span s, const char *name, int stand_in) {
  for (token *t = s.first; t != s.end; t = t->next)
    if (is(t, name) && (t == s.first || names_variable(t)))
      respell(t, phrase(STAND_IN_PREFIX "%d", stand_in));
}

static bool uses_iterators(const map_item *item, span s) {
  for (token *t = s.first; t != s.end; t = t->next)
    for (const iterator_tokens &i : item->iterators)
      if (is(t, phrase(STAND_IN_PREFIX "%d", i.variable)))
        return true;
  return false;
}

static location_t location_of(const map_item *item) {
  return item->tokens.first->value.src_loc;
}

// The item is written anew, in tokens that the parser will not get.
static writer begin_item(const map_item *item) {
  return begin_draft(location_of(item));
}

static bool can_be_set_up(const map_item *item, span part, const writer *setup) {
  if (!setup || uses_iterators(item, part))
    sorry_at(location_of(item), "with this GCC, this item cannot %s",
             setup ? "depend on an iterator" : "be in a mapper");
  return setup && !uses_iterators(item, part);
}

static bool replace_shaping(map_item *item, writer *setup) {
  span whole = item->tokens, shaped = is_shaping(whole.first) ? whole : inside_of(whole.first);
  span pointer = {after_group(shaped.first), shaped.end};
  span rest = {shaped.end == whole.end ? whole.end : shaped.end->next, whole.end};
  if (!item->is_motion) {
    error_at(location_of(item), "only %<to%> and %<from%> can give a pointer a shape");
    return false;
  }
  if (is_empty(pointer))
    return expected(pointer.end, "a pointer");
  if (!can_be_set_up(item, shaped, setup))
    return false;
  int array = new_stand_in();
  int type = new_stand_in();
  put(setup, "__extension__ typedef __typeof__ ( * ( % ) ) %v % ;", pointer, type,
      inside_of(shaped.first));
  put(setup, "%v * %u = ( %v * ) ( % ) ;", type, array, type, pointer);
  writer w = begin_item(item);
  put(&w, is_empty(rest) ? "%v [ 0 : 1 ]" : "%v [ 0 ] %", array, rest);
  item->tokens = end_draft(&w);
  return true;
}

// In C++ a name may be that of a smart pointer or an iterator.
static bool is_pointer_chain(span s) {
  return is_plain(s) && !(lang_GNU_CXX() && s.first->next == s.end && !is(s.first, "this"));
}

// Only in these forms does the parser see a base pointer, which it may have to attach.
static span without_stars(span s) {
  writer w = begin_draft(s.first->value.src_loc);
  if (is_parenthesised(s) && s.first->next->next != s.end)
    return without_stars(inside_of(s.first));
  if (is(s.first, CPP_MULT) && s.first->next != s.end) {
    span pointer = without_stars({s.first->next, s.end});
    token *plus = find_outside_brackets(pointer, CPP_PLUS);
    if (plus && is_parenthesised({s.first->next, s.end}) && is_plain({pointer.first, plus}))
      put(&w, "% [ % ]", (span){pointer.first, plus}, (span){plus->next, pointer.end});
    else if (is_pointer_chain(pointer))
      put(&w, "% [ 0 ]", pointer);
    else
      return s;
    return end_draft(&w);
  }
  if (!is(s.first, CPP_OPEN_PAREN) || is_empty(inside_of(s.first)))
    return s;
  span head = inside_of(s.first), rest = {after_group(s.first), s.end};
  bool is_arrow =
      is(head.first, CPP_MULT) && is(rest.first, CPP_DOT) && is_plain({head.first->next, head.end});
  if (is_arrow)
    put(&w, "% -> %", (span){head.first->next, head.end}, (span){rest.first->next, rest.end});
  else
    put(&w, "% %", without_stars(head), rest);
  span result = end_draft(&w);
  return is_plain(result) ? result : s;
}

// `head` is an array or a pointer.
static int put_pointer(writer *setup, span head) {
  int pointer = new_stand_in();
  put(setup, "__typeof__ ( ( % ) + 0 ) %u = ( % ) + 0 ;", head, pointer, head);
  return pointer;
}

static bool replace_lvalue(map_item *item, writer *setup) {
  span whole = item->tokens = without_stars(item->tokens),
       head = {whole.first, first_section(whole)};
  if (is_plain(whole))
    return true;
  if (!can_be_set_up(item, head, setup))
    return false;
  writer w = begin_item(item);
  if (head.end == whole.end) {
    int address = new_stand_in();
    put(setup, "__typeof__ ( % ) * %u =", head, address);
    put_address(setup, head);
    put(setup, ";");
    put(&w, "%v [ 0 : 1 ]", address);
  } else {
    put(&w, "%v %", put_pointer(setup, head), (span){head.end, whole.end});
  }
  item->tokens = end_draft(&w);
  return true;
}

// Members of one structure must share a stand-in, for the parser to map them together.
static int wrapper_of(span element, sibling_items *siblings, writer *setup) {
  for (const wrapped_pointer &known : siblings->wrapped)
    if (have_same_spelling(known.element, element))
      return known.wrapper;
  int type = new_stand_in(), wrapper = new_stand_in();
  put(setup,
      "{ typedef struct __attribute__ ( ( __may_alias__ ) ) { __typeof__ ( % ) %v ; } %v ;"
      " %v * %u = ( %v * )",
      element, wrapper, type, type, wrapper, type);
  put_address(setup, element);
  put(setup, ";");
  return siblings->wrapped.safe_push({element, wrapper})->wrapper;
}

// The parser follows a pointer that is a member, but not one that is an element.
static void wrap_pointer_element(map_item *item, writer *setup) {
  token *rest = after_pointer_element(item->tokens);
  if (!rest || !setup || uses_iterators(item, {item->tokens.first, rest}))
    return;
  int wrapper = wrapper_of({item->tokens.first, rest}, item->siblings, setup);
  writer w = begin_item(item);
  put(&w, "%v -> %v %", wrapper, wrapper, (span){rest, item->tokens.end});
  item->tokens = end_draft(&w);
}

static void hide_base(map_item *item, writer *setup) {
  token *name = item->tokens.first;
  if (item->is_motion || !is(name, CPP_NAME) || !is(name->next, CPP_OPEN_SQUARE) || PARSES_PRESENT)
    return;
  writer w = begin_item(item);
  put(&w, "%v %", put_pointer(setup, {name, name->next}), (span){name->next, item->tokens.end});
  item->tokens = end_draft(&w);
}

// ---- Sections with gaps ----

// The stand-ins for one subscript. `extent` is that of its array, or -1 for a pointer.
struct dimension {
  int lower, length, stride, extent;
};

static dimension set_up_dimension(writer *setup, const subscript *s, span array) {
  dimension d = {new_stand_in(), new_stand_in(), new_stand_in(), new_stand_in()};
  bool runs_to_end = s->is_section && is_empty(s->length);
  put(setup, "{ long %u ; %m , & %v ,", d.extent, MARK_EXTENT, d.extent);
  put_address(setup, array);
  put(setup, ", %d ) ; {", (long)runs_to_end);
  put(setup, is_empty(s->lower) ? "long %v = 0 ;" : "long %v = ( long ) ( ( % ) | 0 ) ;", d.lower,
      s->lower);
  put(setup, is_empty(s->stride) ? "long %u = 1 ;" : "long %u = ( long ) ( ( % ) | 0 ) ;", d.stride,
      s->stride);
  if (runs_to_end)
    put(setup, "long %v = ( %v - %v + %v - 1 ) / %v ;", d.length, d.extent, d.lower, d.stride,
        d.stride);
  else
    put(setup, s->is_section ? "long %v = ( long ) ( ( % ) | 0 ) ;" : "long %v = 1 ;", d.length,
        s->length);
  return d;
}

static span draft_of(const map_item *item, int stand_in) {
  writer w = begin_item(item);
  put(&w, "%v", stand_in);
  return end_draft(&w);
}

// While the dimensions inside one are whole, its rows follow each other, and are moved as one run.
static void put_runs(writer *setup, const vec<subscript> &subscripts, const vec<dimension> &d) {
  int run = d[d.length() - 1].length, is_whole = new_stand_in();
  put(setup, "int %u = %v == %v ;", is_whole, run, d[d.length() - 1].extent);
  for (unsigned level = d.length() - 1; level-- > 0 && !subscripts[level].stride.first;)
    put(setup, "if ( %v ) { %v = %v == %v ; %v *= %v ; %v = 1 ; }", is_whole, is_whole,
        d[level].length, d[level].extent, run, d[level].length, d[level].length);
}

static bool check_strides(const map_item *item, const vec<subscript> &subscripts) {
  for (const subscript &s : subscripts) {
    long stride = 1;
    if (is_empty(s.stride))
      continue;
    if (is(s.stride.first, CPP_MINUS) || (evaluate_tokens(s.stride, &stride) && stride == 0))
      return expected(s.stride.first, "a positive stride");
    if (!item->is_motion && literal_value(s.stride) != 1) {
      error_at(s.stride.first->value.src_loc, "a section in %<map%> cannot have a stride");
      return false;
    }
  }
  return true;
}

static void drop_strides(map_item *item, const vec<subscript> &subscripts) {
  writer w = begin_item(item);
  put(&w, "%", (span){item->tokens.first, first_section(item->tokens)});
  for (const subscript &s : subscripts)
    put(&w, s.is_section ? "[ % : % ]" : "[ % ]", s.lower, s.length);
  item->tokens = end_draft(&w);
}

static void iterate_over_gaps(map_item *item, const vec<subscript> &subscripts, writer *setup) {
  span array = {item->tokens.first, first_section(item->tokens)}, head = array;
  auto_vec<dimension, 4> dimensions;
  for (const subscript &s : subscripts) {
    int lower = dimensions.safe_push(set_up_dimension(setup, &s, array))->lower;
    writer inner = begin_item(item);
    put(&inner, "% [ %v ]", array, lower);
    array = end_draft(&inner);
  }
  bool has_runs = !subscripts[subscripts.length() - 1].stride.first;
  auto_vec<int, 4> counters;
  for (unsigned level = 0; level < dimensions.length() - has_runs; level++) {
    put(setup, "long %v ;", *counters.safe_push(new_stand_in()));
    item->iterators.safe_push({counters.last(), {}, draft_of(item, dimensions[level].length), {}});
  }
  if (has_runs)
    put_runs(setup, subscripts, dimensions);
  writer w = begin_item(item);
  put(&w, "%", head);
  for (unsigned level = 0; level < counters.length(); level++)
    put(&w, "[ %v + %v * %v ]", dimensions[level].lower, counters[level], dimensions[level].stride);
  if (has_runs)
    put(&w, "[ %v : %v ]", dimensions.last().lower, dimensions.last().length);
  item->tokens = end_draft(&w);
}

static bool replace_gaps(map_item *item, writer *setup) {
  auto_vec<subscript, 4> subscripts;
  list_subscripts(item->tokens, &subscripts);
  if (!check_strides(item, subscripts))
    return false;
  if (!item->is_motion && has_stride(subscripts))
    drop_strides(item, subscripts);
  if (!item->is_motion || !may_have_gaps(item->tokens) ||
      (uses_iterators(item, item->tokens) && !has_stride(subscripts)))
    return true;
  if (!can_be_set_up(item, item->tokens, setup))
    return false;
  iterate_over_gaps(item, subscripts, setup);
  return true;
}

bool rewrite_item(map_item *item, writer *setup) {
  if (has_shape(item->tokens)
          ? !replace_shaping(item, setup)
          : is_unparsed_lvalue(item->tokens, item->is_motion) && !replace_lvalue(item, setup))
    return false;
  wrap_pointer_element(item, setup);
  if (setup && (!item->iterators.is_empty() || repeats_base(item->tokens, item->siblings)))
    hide_base(item, setup);
  return replace_gaps(item, setup);
}
