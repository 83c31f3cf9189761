// SPDX-License-Identifier: GPL-3.0-or-later
// The `allocate` directive in both its forms, `allocators`, and the modifiers of the `allocate`
// clause. Notes know the variables by their names: see read/noted-allocate.c.
#include "gcc/bridge.h"

#include "fortran-front/rewrite.h"

struct allocation_text {
  phrase allocator, alignment, items;
};

static void add_allocation_note(pen *p, note_role role, const statement *s, phrase name,
                                const allocation_text *a) {
  note n = make_note(role, MARK_ALLOCATE, location_of_part(s, name));
  n.name = spelling_of(name);
  open_note(p, n);
  add_operand(p, a->allocator.first ? a->allocator : compose("0"));
  add_operand(p, a->alignment.first ? a->alignment : compose("1"));
  if (role == NOTE_DECLARED)
    add_mention(p, name);
  close_note(p);
}

// ---- The clause ----

// Before OpenMP 5.1, `allocate(allocator(1): x)` could name an element of the user's array.
static bool is_users_array(const statement *s, phrase name) {
  while ((s = preceding(s))) {
    phrase found = s->is_directive ? phrase{} : find_word(s->text, spelling_of(name));
    if (found.first && starts_with({found.end, s->text.end}, "("))
      return true;
  }
  return false;
}

// Returns whether it has a modifier in the newer form.
static bool parse_allocate_clause(const statement *s, const clause_text *c, allocation_text *a) {
  const letter *colon = find_separator(c->arguments, ':');
  *a = {{}, {}, {colon ? colon + 1 : c->arguments.first, c->arguments.end}};
  auto_vec<phrase, 2> modifiers;
  if (colon)
    split_at({c->arguments.first, colon}, ',', &modifiers);
  for (phrase modifier : modifiers) {
    phrase rest = modifier, name = take_name(&rest), argument = take_group(&rest);
    phrase *operand = reads(name, "allocator") ? &a->allocator
                      : reads(name, "align")   ? &a->alignment
                                               : NULL;
    bool is_modifier = operand && !operand->first && !is_blank(argument) && is_blank(rest);
    if (modifiers.length() == 1 && (!is_modifier || is_users_array(s, name))) {
      a->allocator = modifier;
      return false;
    }
    if (is_modifier)
      *operand = argument;
    else
      expected_at(s, modifier, "at most one each of 'allocator(...)' and 'align(...)'");
  }
  return colon;
}

void rewrite_allocate_clauses(split_directive *d) {
  for (clause_text &c : d->clauses) {
    allocation_text a;
    if (strcmp(c.name, "allocate") != 0 || !parse_allocate_clause(d->stmt, &c, &a))
      continue;
    auto_vec<phrase, 4> items;
    if (a.alignment.first)
      split_at(a.items, ',', &items);
    pen p = pen_before(d->stmt);
    for (phrase item : items) {
      note n = make_note(NOTE_ALIGNMENT, NO_MARKER, location_of_part(d->stmt, item));
      n.name = spelling_of(item);
      n.count = count_leaves(d->name);
      add_note(&p, n, a.alignment);
    }
    set_clause(
        d, &c,
        compose(a.allocator.first ? "allocate(%p: %p)" : "allocate(%p%p)", a.allocator, a.items));
  }
}

// ---- Before an ALLOCATE statement ----

// The name of a variable, or `%name` for a component of any object.
static phrase last_part(phrase object) {
  while (const letter *next = find_separator({MIN(object.first + 1, object.end), object.end}, '%'))
    object.first = next;
  phrase rest = object;
  take(&rest, "%");
  take_name(&rest);
  return {object.first, rest.first};
}

// By their last parts. Returns whether it is such a statement.
static bool list_allocated(const statement *s, vec<phrase> *objects) {
  phrase rest = s && !s->is_directive ? s->text : phrase{};
  phrase list = take(&rest, "allocate") ? take_group(&rest) : phrase{};
  if (!list.first || !is_blank(rest))
    return false;
  if (const letter *colon = find_separator(list, ':'))
    list.first = MIN(colon + strlen("::"), list.end);
  auto_vec<phrase, 4> items;
  split_at(list, ',', &items);
  for (phrase item : items)
    if (!find_separator(item, '='))
      objects->safe_push(last_part(item));
  return true;
}

static int position_of(const vec<phrase> &objects, phrase name) {
  for (unsigned i = 0; i < objects.length(); i++)
    if (spelling_of(objects[i]) == spelling_of(name))
      return i;
  return -1;
}

// Takes its items from `objects`: all that are left, if it has no list.
static void note_objects(pen *p, const statement *s, const allocation_text *a,
                         vec<phrase> *objects) {
  auto_vec<phrase, 4> items;
  if (!a->items.first)
    items.safe_splice(*objects);
  else if (!read_items(s, a->items, "a variable", &items))
    return;
  for (phrase item : items) {
    phrase name = last_part(item);
    if (position_of(*objects, name) < 0) {
      expected_at(s, item, "a variable of the ALLOCATE statement that has no allocator yet");
      continue;
    }
    objects->ordered_remove(position_of(*objects, name));
    if (a->items.first && position_of(*objects, name) >= 0)
      sorry_at(location_of_part(s, item),
               "components of one name need ALLOCATE statements of their own to be listed");
    add_allocation_note(p, NOTE_ALLOCATED, s, name, a);
  }
}

static void note_end(statement *s, location_t location) {
  pen p = {s, s->home};
  add_note(&p, make_note(NOTE_ALLOCATED_END, NO_MARKER, location));
}

void rewrite_allocators(split_directive *d) {
  statement *s = following(d->stmt);
  auto_vec<phrase, 4> objects;
  if (statement *end = s ? end_directive_after(s, d->name) : NULL)
    erase_statement(end);
  if (!s || !list_allocated(s, &objects)) {
    error_at(d->location, "expected an ALLOCATE statement after %<allocators%>");
  } else if (has_valid_clauses(d, {{"allocate", WITH_ARGUMENTS | REPEATABLE}})) {
    pen p = pen_before(d->stmt);
    for (const clause_text &c : d->clauses) {
      allocation_text a;
      parse_allocate_clause(d->stmt, &c, &a);
      note_objects(&p, d->stmt, &a, &objects);
    }
    note_end(s, d->location);
  }
  erase_statement(d->stmt);
}

// ---- The directive ----

static allocation_text parse_allocate(statement *s, bool reports) {
  split_directive d;
  parse_directive(s, &d);
  if (reports)
    has_valid_clauses(&d, {{"allocator", WITH_ARGUMENTS}, {"align", WITH_ARGUMENTS}});
  const clause_text *allocator = clause_called(&d, "allocator"),
                    *align = clause_called(&d, "align");
  phrase rest = d.written_name;
  take_directive_name(&rest);
  return {allocator ? allocator->arguments : phrase{}, align ? align->arguments : phrase{},
          take_group(&rest)};
}

static bool is_allocate_directive(const statement *s) {
  return strcmp(directive_name_of(s), "allocate") == 0;
}

// A declarative one may also stand just before an ALLOCATE statement, of other variables.
static bool try_executable(statement *first) {
  statement *s = first;
  while (is_allocate_directive(s))
    s = following(s);
  auto_vec<phrase, 4> objects;
  phrase items = parse_allocate(first, false).items;
  if (!s || !list_allocated(s, &objects) ||
      (items.first && !find_separator(items, '%') && position_of(objects, take_name(&items)) < 0))
    return false;
  pen p = pen_before(first);
  note_end(s, location_of_part(first, first->text));
  for (bool has_list : {true, false}) {
    for (statement *each = first; is_allocate_directive(each); each = following(each)) {
      allocation_text a = parse_allocate(each, has_list);
      if (has_list == (a.items.first != NULL))
        note_objects(&p, each, &a, &objects);
    }
  }
  for (s = first; is_allocate_directive(s); s = following(s))
    erase_statement(s);
  return true;
}

// The module whose own specification part has `s`, or null.
static const char *module_around(const statement *s) {
  s = start_of_unit(s);
  return s && starts_module(s) ? module_name(s) : NULL;
}

static vec<static_allocation> statics;

const vec<static_allocation> &static_allocations(void) {
  return statics;
}

// It has no statement in which a note could stand. Every memory space is ordinary memory.
static void declare_static(const statement *s, phrase name, const char *module,
                           const allocation_text *a) {
  location_t location = location_of_part(s, name);
  long alignment = a->alignment.first ? number_in(a->alignment) : 1;
  if (a->allocator.first && !is_predefined_allocator(a->allocator))
    error_at(location, "%qs is static, so needs a predefined allocator", spelling_of(name));
  else if (alignment < 0)
    sorry_at(location, "%<align%> for a module%'s variable or a common block needs a literal");
  else if (!pow2p_hwi(alignment))
    error_at(location, "expected a constant power of two in %<align%>");
  else
    statics.safe_push({module, spelling_of(name), (unsigned)alignment});
}

// gfortran declares the variables of a BLOCK for all the statements around it. Inside another,
// their lives start where they should.
static void isolate_block(const statement *inner) {
  statement *s = preceding(inner);
  while (s && (is_specification(s) || is_allocate_directive(s)))
    s = preceding(s);
  pen end = {is_block_statement(s) ? end_of_block(s) : NULL, inner->home};
  if (!end.last)
    return;
  pen start = pen_before(s);
  add_statement(&start, compose("block"));
  add_statement(&end, compose("end block"));
}

void rewrite_allocate(split_directive *d) {
  if (try_executable(d->stmt))
    return;
  allocation_text a = parse_allocate(d->stmt, true);
  auto_vec<phrase, 4> items;
  if (!a.items.first)
    error_at(d->location, "expected a list of variables, or an ALLOCATE statement to follow");
  else if (!read_items(d->stmt, a.items, "a variable", &items))
    items.truncate(0);
  isolate_block(d->stmt);
  pen p = {end_of_specification(d->stmt), d->stmt->home};
  for (phrase item : items) {
    phrase rest = item;
    bool is_common = take(&rest, "/");
    phrase name = take_name(&rest);
    if (!name.first || (is_common && !take(&rest, "/")) || !is_blank(rest))
      expected_at(d->stmt, item, "the name of a variable or of a common block");
    else if (is_common || module_around(d->stmt))
      declare_static(d->stmt, name, is_common ? NULL : module_around(d->stmt), &a);
    else
      add_allocation_note(&p, NOTE_DECLARED, d->stmt, name, &a);
  }
  erase_statement(d->stmt);
}
