// SPDX-License-Identifier: GPL-3.0-or-later
// What an older parser lacks in the clauses that move data, or say where it is.
#include "gcc/bridge.h"

#include "fortran-front/rewrite.h"

void list_modifiers(const clause_text *c, vec<phrase> *words, phrase *items) {
  const letter *colon = find_separator(c->arguments, ':');
  *items = {colon ? colon + 1 : c->arguments.first, c->arguments.end};
  for (phrase rest = {c->arguments.first, colon}; colon && !is_blank(rest); take(&rest, ",")) {
    phrase word = take_name(&rest);
    take_group(&rest);
    words->safe_push(word.first ? phrase{word.first, rest.first} : rest);
    if (!word.first)
      break;
  }
}

// Returns whether it had the modifier.
static bool remove_present(split_directive *d, clause_text *c) {
  auto_vec<phrase, 4> words;
  phrase items, others = {};
  list_modifiers(c, &words, &items);
  unsigned count = 0;
  bool has_type = strcmp(c->name, "map") != 0;
  for (phrase word : words) {
    if (!reads(word, "present"))
      others = with_item(others, word);
    else if (++count == 2)
      error_at(location_of_part(d->stmt, word), "too many %<present%> modifiers");
    has_type |= !reads_one_of(word, {"present", "always", "close"});
  }
  if (!has_type)
    others = with_item(others, compose("tofrom"));
  if (count)
    set_clause(d, c, compose(others.first ? "%s(%p: %p)" : "%s(%p%p)", c->name, others, items));
  return count;
}

// An item may become any number of nodes, so a twin directive shows how many these do.
void rewrite_present(split_directive *d) {
  phrase present = {};
  unsigned moved = 0;
  for (unsigned i = 0; i < d->clauses.length(); i++) {
    if (!is_one_of(d->clauses[i].name, {"map", "to", "from"}) || !remove_present(d, &d->clauses[i]))
      continue;
    clause_text c = d->clauses[i];
    present = compose("%p %p", present, c.whole);
    d->clauses.ordered_remove(i);
    d->clauses.safe_insert(moved++, c);
  }
  if (!moved)
    return;
  store_directive(d);
  bool stands_alone =
      is_one_of(d->name, {"target enter data", "target exit data", "target update"});
  pen p = pen_before(d->stmt);
  open_note(&p, make_note(NOTE_PRESENT, NO_MARKER, d->location));
  add_directive(&p, compose("%s %p", stands_alone ? d->name : "target data", present));
  if (!stands_alone)
    add_directive(&p, compose("end target data"));
  close_note(&p);
}

void supply_map_types(split_directive *d) {
  if (!is_one_of(d->name, {"target enter data", "target exit data"}))
    return;
  for (clause_text &c : d->clauses) {
    auto_vec<phrase, 4> words;
    phrase items, modifiers = {};
    list_modifiers(&c, &words, &items);
    bool lacks_type = strcmp(c.name, "map") == 0 && !is_blank(items);
    for (phrase word : words) {
      if (reads_one_of(word, {"present", "always", "close"}))
        modifiers = with_item(modifiers, word);
      else
        lacks_type &= reads(word, "tofrom");
    }
    phrase type = compose(has_leaf(d->name, "enter") ? "to" : "from");
    if (lacks_type)
      set_clause(d, &c, compose("map(%p: %p)", with_item(modifiers, type), items));
  }
}

static bool is_motion(const clause_text *c) {
  return is_one_of(c->name, {"to", "from"}) && c->arguments.first;
}

// Only `map` takes a component. The carrier is `enter data`, on which `alloc` stands for `from`.
void rewrite_component_update(split_directive *d) {
  bool has_component = false;
  for (const clause_text &c : d->clauses)
    has_component |= is_motion(&c) && find_separator(c.arguments, '%');
  if (strcmp(d->name, "target update") != 0 || !has_component || clause_called(d, "map"))
    return;
  d->written_name = compose("target enter data");
  for (clause_text &c : d->clauses) {
    auto_vec<phrase, 2> words;
    phrase items, modifiers = {};
    list_modifiers(&c, &words, &items);
    if (strcmp(c.name, "if") == 0 && starts_with(c.arguments, "target update :"))
      set_clause(d, &c, compose("if(%p)", items));
    if (!is_motion(&c))
      continue;
    for (phrase word : words)
      if (reads(word, "present") || expected_at(d->stmt, word, "'present' or a variable"))
        modifiers = with_item(modifiers, word);
    phrase type = compose(strcmp(c.name, "to") == 0 ? "to" : "alloc");
    set_clause(d, &c, compose("map(%p: %p)", with_item(modifiers, type), items));
  }
  pen p = pen_before(d->stmt);
  add_note(&p, make_note(NOTE_UPDATE, NO_MARKER, d->location));
}

// gfortran 12 drops `has_device_addr` from a combined construct, and makes it `firstprivate` for an
// array with a descriptor. The carrier is `is_device_ptr`. A note counts the items, which go first.
void rewrite_device_addresses(split_directive *d) {
  note n = make_note(NOTE_DEVICE_ADDRESSES, MARK_DEVICE_ADDRESS, d->location);
  phrase names = {};
  for (clause_text &c : d->clauses) {
    auto_vec<phrase, 4> items;
    if (strcmp(c.name, "has_device_addr") != 0 || !c.arguments.first || has_leaf(d->name, "data") ||
        has_leaf(d->name, "update"))
      continue;
    split_at(c.arguments, ',', &items);
    for (phrase item : items) {
      phrase rest = item, name = take_name(&rest);
      take_group(&rest);
      if (!(name.first && is_blank(rest)) && !expected_at(d->stmt, item, "a variable or a section"))
        continue;
      names = with_item(names, name);
      n.count++;
    }
    set_clause(d, &c, {});
  }
  if (!n.count)
    return;
  prepend_clause(d, compose("is_device_ptr(%p)", names));
  pen p = pen_before(d->stmt);
  add_note(&p, n);
}
