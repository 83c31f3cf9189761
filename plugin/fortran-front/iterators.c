// SPDX-License-Identifier: GPL-3.0-or-later
// The items of `map`, `to` and `from` that stand for many: those with an iterator, and sections
// that are not contiguous. Each moves to a note, where loops go over a twin directive that shows
// read/noted-iterators.c one of the many:
//
//   !$omp target update to(a(1:n:2, 3))     NOTE { do i = 1, n, 2
//                                                    !$omp target enter data map(to: a(i, 3)) }
//                                           !$omp target update
#include "gcc/bridge.h"

#include "fortran-front/rewrite.h"

#define ITERATOR_PREFIX "omp_lite_iterator_"

struct iterator_text {
  phrase type, name, stand_in, bounds;
};

static phrase fresh_iterator(void) {
  static int count;
  return compose(ITERATOR_PREFIX "%d", count++);
}

// ---- Sections ----

// The part of a designator that has triplets.
struct section_text {
  phrase array, rest;
  auto_vec<phrase, 4> subscripts;
};

static bool is_triplet(phrase subscript) {
  return find_separator(subscript, ':');
}

static bool has_stride(phrase subscript) {
  return is_triplet(subscript) &&
         find_separator({find_separator(subscript, ':') + 1, subscript.end}, ':');
}

static bool parse_section(phrase item, section_text *section) {
  section->rest = item;
  do {
    if (!take_name(&section->rest).first)
      return false;
    section->array = {item.first, section->rest.first};
    phrase subscripts = take_group(&section->rest);
    if (is_triplet(subscripts))
      return split_at(subscripts, ',', &section->subscripts), true;
  } while (take(&section->rest, "%"));
  return false;
}

// Returns one element, or one column of them. The first subscript varies fastest.
static phrase iterate(const section_text *section, bool keeps_columns, phrase *iterators) {
  phrase subscripts = {};
  for (int rank = section->subscripts.length(); rank > 0; rank--) {
    phrase subscript = section->subscripts[rank - 1];
    if (is_triplet(subscript) && (rank > 1 || !keeps_columns || has_stride(subscript))) {
      auto_vec<phrase, 3> parts;
      split_at(subscript, ':', &parts);
      for (int end : {0, 1})
        if (is_blank(parts[end]))
          parts[end] = compose("%s(%p, %d, 8)", end ? "ubound" : "lbound", section->array, rank);
      subscript = fresh_iterator();
      *iterators = compose("%p iterator(integer(8) :: %p = %p : %p : %p)", *iterators, subscript,
                           parts[0], parts[1], parts.length() > 2 ? parts[2] : compose("1"));
    }
    subscripts = subscripts.first ? compose("%p, %p", subscript, subscripts) : subscript;
  }
  return compose("%p(%p)%p", section->array, subscripts, section->rest);
}

static void iterate_if(const char *inquiry, phrase array, phrase *iterators) {
  *iterators = compose("%p iterator(%p = 1 : merge(1, 0, %s(%p)))", *iterators, fresh_iterator(),
                       inquiry, array);
}

phrase iterate_elements(const declared_entity *entity, phrase item, phrase *iterators) {
  section_text section;
  if (!parse_section(item, &section)) {
    section.array = {item.first, entity->end_of_array};
    section.rest = {entity->end_of_array, item.end};
    for (int rank = 0; rank < entity->rank; rank++)
      section.subscripts.safe_push(compose(":"));
  }
  if (entity->is_optional)
    iterate_if("present", section.array, iterators);
  if (entity->inquiry)
    iterate_if(entity->inquiry, section.array, iterators);
  return iterate(&section, false, iterators);
}

enum contiguity { CONTIGUOUS, MAY_HAVE_GAPS, STRIDED };

static contiguity contiguity_of(const section_text *section) {
  contiguity result = starts_with(section->rest, "%") ? MAY_HAVE_GAPS : CONTIGUOUS;
  bool is_whole = true;
  for (phrase subscript : section->subscripts) {
    if (has_stride(subscript))
      return STRIDED;
    if (is_triplet(subscript) && !is_whole)
      result = MAY_HAVE_GAPS;
    is_whole &= reads(subscript, ":");
  }
  return result;
}

// A stock gfortran moves all from the first element to the last. Where the note could not work, a
// section that may be contiguous is left to that.
static bool needs_runs(contiguity gaps) {
  return gaps == STRIDED ||
         (gaps == MAY_HAVE_GAPS && fortran_has_extensions && accepts_block_constructs());
}

// ---- Iterators ----

static phrase with_stand_ins(phrase text, const vec<iterator_text> &iterators, unsigned count) {
  while (count-- > 0)
    text = substituted(text, iterators[count].name, iterators[count].stand_in);
  return text;
}

// Its range sees the first `outer` iterators.
static bool read_iterator(const statement *s, phrase text, unsigned outer,
                          vec<iterator_text> *iterators) {
  const letter *equals = find_separator(text, '=');
  iterator_text i = {compose("integer"), {text.first, equals ?: text.end}, fresh_iterator(), {}};
  if (const letter *colon = find_separator(i.name, ':')) {
    i.type = {text.first, colon};
    i.name.first = colon;
    take(&i.name, "::");
  }
  auto_vec<phrase, 3> range;
  if (equals)
    split_at({equals + 1, text.end}, ':', &range);
  bool is_valid =
      starts_with(i.type, "integer") && is_name(i.name) && IN_RANGE(range.length(), 2, 3);
  for (phrase part : range) {
    is_valid &= !is_blank(part);
    i.bounds = with_item(i.bounds, with_stand_ins(part, *iterators, outer));
  }
  iterators->safe_push(i);
  return is_valid || expected_at(s, text, "'[integer ::] name = begin : end [: step]'");
}

// Several modifiers come only from our own rewriting. Each is inside those before it.
static bool read_iterators(const statement *s, phrase modifiers, vec<iterator_text> *iterators) {
  while (take(&modifiers, "iterator")) {
    auto_vec<phrase, 2> items;
    unsigned outer = iterators->length();
    phrase list = take_group(&modifiers);
    if (!list.first)
      return expected_at(s, modifiers, "iterators in brackets");
    split_at(list, ',', &items);
    for (phrase item : items)
      if (!read_iterator(s, item, outer, iterators))
        return false;
  }
  return true;
}

// The program may have these names for other things.
static void declare_intrinsics(pen *p, const vec<iterator_text> &iterators) {
  for (const char *name : {"lbound", "ubound", "merge", "present", "allocated", "associated"}) {
    bool is_used = false;
    for (const iterator_text &i : iterators)
      is_used |= find_word(i.bounds, name).first && !find_word(i.bounds, name).first->line;
    if (is_used)
      add_statement(p, compose("intrinsic :: %s", name));
  }
}

static void add_repeated(statement *s, const note &n, const vec<iterator_text> &iterators,
                         phrase item) {
  pen p = pen_before(s);
  open_note(&p, n);
  add_statement(&p, compose("block"));
  declare_intrinsics(&p, iterators);
  for (const iterator_text &i : iterators)
    add_statement(&p, compose("%p :: %p", i.type, i.stand_in));
  for (const iterator_text &i : iterators)
    add_statement(&p, compose("do %p = %p", i.stand_in, i.bounds));
  add_directive(&p, compose("target enter data map(to: %p)",
                            with_stand_ins(item, iterators, iterators.length())));
  for (unsigned i = 0; i < iterators.length(); i++)
    add_statement(&p, compose("end do"));
  add_statement(&p, compose("end block"));
  close_note(&p);
}

// ---- Clauses ----

// Returns the modifiers other than iterators.
static phrase read_modifiers(const split_directive *d, const clause_text *c, note *n,
                             phrase *iterators, phrase *items) {
  auto_vec<phrase, 4> words;
  list_modifiers(c, &words, items);
  phrase others = {};
  for (phrase word : words)
    if (starts_with(word, "iterator"))
      *iterators = compose("%p %p", *iterators, word);
    else
      others = with_item(others, word);
  auto has = [&](const char *word) { return find_word(others, word).first != NULL; };
  int kind = has("to") || strcmp(c->name, "to") == 0       ? GOMP_MAP_TO
             : has("from") || strcmp(c->name, "from") == 0 ? GOMP_MAP_FROM
             : has("alloc")                                ? GOMP_MAP_ALLOC
             : has("release")                              ? GOMP_MAP_RELEASE
             : has("delete")                               ? GOMP_MAP_DELETE
             : has_leaf(d->name, "enter")                  ? GOMP_MAP_TO
             : has_leaf(d->name, "exit")                   ? GOMP_MAP_FROM
                                                           : GOMP_MAP_TOFROM;
  bool is_always = has("always") && IN_RANGE(kind, GOMP_MAP_TO, GOMP_MAP_TOFROM);
  n->map_kind = (gomp_map_kind)(kind | (is_always ? GOMP_MAP_ALWAYS_TO & ~GOMP_MAP_TO : 0));
  n->name = c->name;
  n->is_present = has("present");
  return others;
}

// The parser never sees them.
static void check_modifiers(const split_directive *d, phrase modifiers) {
  auto_vec<phrase, 4> words;
  if (modifiers.first)
    split_at(modifiers, ',', &words);
  bool enters = !has_leaf(d->name, "exit"), exits = !has_leaf(d->name, "enter");
  for (phrase word : words) {
    bool is_for_map = reads_one_of(word, {"always", "close", "tofrom"}) ||
                      (enters && reads_one_of(word, {"to", "alloc"})) ||
                      (exits && reads(word, "from")) ||
                      (!enters && reads_one_of(word, {"release", "delete"}));
    if (!reads(word, "present") && (!is_for_map || has_leaf(d->name, "update")))
      expected_at(d->stmt, word, "a modifier or a map type that this directive can have");
  }
}

static bool uses_any(phrase item, const vec<iterator_text> &iterators) {
  for (const iterator_text &i : iterators)
    if (find_variable_use(item, i.name).first)
      return true;
  return false;
}

// Returns the variable of an item that has moved, or null.
static phrase move_repeated_items(split_directive *d, clause_text *c) {
  note n = make_note(NOTE_REPEATED, NO_MARKER, d->location);
  phrase written = {}, list, kept = {}, moved = {};
  phrase others = read_modifiers(d, c, &n, &written, &list);
  auto_vec<phrase, 4> items;
  split_at(list, ',', &items);
  for (phrase item : items) {
    phrase modifiers = written, each = item;
    section_text section;
    contiguity gaps = has_leaf(d->name, "update") && parse_section(item, &section)
                          ? contiguity_of(&section)
                          : CONTIGUOUS;
    if (needs_runs(gaps))
      each = iterate(&section, is_blank(section.rest), &modifiers);
    auto_vec<iterator_text, 4> iterators;
    if (!read_iterators(d->stmt, modifiers, &iterators) || !uses_any(each, iterators)) {
      kept = with_item(kept, item);
      continue;
    }
    n.location = location_of_part(d->stmt, item);
    n.may_be_one_run = gaps == MAY_HAVE_GAPS && !written.first;
    add_repeated(d->stmt, n, iterators, each);
    moved = take_name(&item);
  }
  if (moved.first && !kept.first)
    check_modifiers(d, others);
  if (moved.first || written.first)
    set_clause(d, c,
               kept.first ? compose(others.first ? "%s(%p: %p)" : "%s(%p%p)", c->name, others, kept)
                          : kept);
  return moved;
}

// The parser wants at least one item. A note has the reader take it away.
static void add_stand_in_item(split_directive *d, phrase variable) {
  pen p = pen_before(d->stmt), behind = {d->stmt, d->stmt->home};
  add_note(&p, make_note(NOTE_NO_ITEMS, NO_MARKER, d->location));
  if (strcmp(d->name, "target data") != 0) {
    variable = compose("omp_lite_no_item");
    add_statement(&p, compose("block"));
    add_statement(&p, compose("integer :: %p", variable));
    add_statement(&behind, compose("end block"));
  }
  append_clause(d, compose(has_leaf(d->name, "update") ? "to(%s)"
                           : has_leaf(d->name, "exit") ? "map(release: %s)"
                                                       : "map(alloc: %s)",
                           spelling_of(variable)));
}

void rewrite_repeated_items(split_directive *d) {
  bool is_update = has_leaf(d->name, "update"), has_items = false;
  phrase moved = {};
  for (clause_text &c : d->clauses) {
    if (!c.arguments.first ||
        !(is_update ? is_one_of(c.name, {"to", "from"}) : !strcmp(c.name, "map")))
      continue;
    phrase variable = move_repeated_items(d, &c);
    moved = variable.first ? variable : moved;
    has_items |= c.whole.first != NULL;
  }
  if (moved.first && !has_items && (is_update || has_leaf(d->name, "data")))
    add_stand_in_item(d, moved);
}
