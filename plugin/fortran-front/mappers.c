// SPDX-License-Identifier: GPL-3.0-or-later
// `declare mapper`. An item whose type has one gives way to the mapper's own items, and so does a
// variable that `target` would map implicitly. The text does not show every type, so a note has
// read/noted-mappers.c refuse what this has missed.
#include "gcc/bridge.h"

#include "fortran-front/rewrite.h"

struct mapper_text {
  statement *stmt;
  const char *name, *type;
  phrase variable;
  bool is_being_applied;
};

static const unsigned COPIES_TO = 1, COPIES_FROM = 2;

// What is before the colon of a `map`, `to` or `from`.
struct map_modifiers {
  unsigned directions;
  phrase ending; // `release` or `delete`.
  phrase others, mapper_name, iterators;
  bool is_held; // The item is inside another, so only what its mapper adds is needed.
};

struct expansion {
  split_directive *d;
  auto_vec<mapper_text *> visible; // The nearest first.
  phrase clauses;
  vec<const char *> settled; // The variables that need no more thought.
};

static vec<mapper_text> mappers;

// ---- Declarations ----

static bool parse_mapper(split_directive *d, mapper_text *m) {
  phrase rest = d->written_name;
  take_directive_name(&rest);
  phrase head = rest = take_group(&rest), name = take_construct_name(&rest);
  phrase type = take_name(&rest);
  if (reads(type, "type") && starts_with(rest, "("))
    type = take_group(&rest);
  *m = {d->stmt,
        name.first ? spelling_of(name) : spelling_of(compose("default")),
        spelling_of(type),
        {},
        false};
  if (!is_name(type) || !take(&rest, "::") || !is_name(m->variable = trimmed(rest)))
    return expected_at(d->stmt, head, "'([name:] type :: variable)' after 'declare mapper'");
  if (!has_valid_clauses(d, {{"map", WITH_ARGUMENTS | REPEATABLE}}))
    return false;
  for (const clause_text &c : d->clauses)
    if (find_variable_use(c.arguments, m->variable).first)
      return true;
  return expected_at(d->stmt, m->variable, "a 'map' clause that names this variable");
}

// The directive stays until the end of the file, to show its scope.
void declare_mapper(split_directive *d) {
  mapper_text m;
  if (!parse_mapper(d, &m))
    return erase_statement(d->stmt);
  const statement *unit = start_of_unit(d->stmt);
  for (const mapper_text &other : mappers)
    if (other.name == m.name && other.type == m.type &&
        end_of_specification(other.stmt) == end_of_specification(m.stmt))
      error_at(d->location, "%qs already has a mapper of this name", m.type);
  if (unit && starts_module(unit) && !has_main_program(unit))
    warning_at(d->location, 0, "this mapper does not apply in other files that use the module");
  mappers.safe_push(m);
}

void erase_mappers(void) {
  for (const mapper_text &m : mappers)
    erase_statement(m.stmt);
}

// ---- Items ----

static map_modifiers read_modifiers(const clause_text *c, phrase *items) {
  auto_vec<phrase, 4> words;
  list_modifiers(c, &words, items);
  map_modifiers m = {strcmp(c->name, "to") == 0     ? COPIES_TO
                     : strcmp(c->name, "from") == 0 ? COPIES_FROM
                                                    : COPIES_TO | COPIES_FROM,
                     {},
                     {},
                     {},
                     {},
                     false};
  for (phrase word : words) {
    phrase rest = word;
    if (reads_one_of(word, {"release", "delete"}))
      m.ending = word;
    else if (reads_one_of(word, {"alloc", "storage", "to", "from"}))
      m.directions = reads(word, "to") ? COPIES_TO : reads(word, "from") ? COPIES_FROM : 0;
    else if (take(&rest, "mapper"))
      m.mapper_name = take_group(&rest);
    else if (starts_with(word, "iterator"))
      m.iterators = compose("%p %p", m.iterators, word);
    else if (!reads(word, "tofrom"))
      m.others = with_item(m.others, word);
  }
  return m;
}

// Data moves only in a direction that both the construct and the mapper give.
static map_modifiers decayed(const map_modifiers *given, map_modifiers own) {
  auto_vec<phrase, 2> words;
  if (given->others.first)
    split_at(given->others, ',', &words);
  for (phrase word : words)
    if (!find_word(own.others, spelling_of(word)).first)
      own.others = with_item(own.others, word);
  return {given->directions & own.directions,
          given->ending,
          own.others,
          own.mapper_name,
          compose("%p %p", given->iterators, own.iterators),
          false};
}

static void add_plain_item(expansion *e, const map_modifiers *m, phrase item) {
  static const char *const types[] = {"alloc", "to", "from", "tofrom"};
  const char *name = e->d->name;
  bool is_exit = has_leaf(name, "exit");
  unsigned directions = m->directions & ~(is_exit                   ? COPIES_TO
                                          : has_leaf(name, "enter") ? COPIES_FROM
                                                                    : 0);
  phrase type =
      m->ending.first ? m->ending : compose(is_exit && !directions ? "release" : types[directions]);
  phrase motion =
      compose(find_word(m->others, "present").first ? "%p present" : "%p", m->iterators);
  if (!has_leaf(name, "update"))
    e->clauses =
        compose("%p map(%p %p: %p)", e->clauses, m->iterators, with_item(m->others, type), item);
  else if (directions)
    e->clauses =
        compose("%p %p(%p%s %p)", e->clauses, type, motion, is_blank(motion) ? "" : ":", item);
}

static mapper_text *find_mapper(const expansion *e, const char *type, phrase name) {
  for (mapper_text *m : e->visible)
    if (m->type == type && m->name == spelling_of(name.first ? name : compose("default")))
      return m;
  return NULL;
}

static bool add_item(expansion *e, const map_modifiers *given, phrase item);

// Whether it has `map(variable)`, which a map of any object around the variable does too.
static bool maps_whole(const mapper_text *m) {
  split_directive declaration;
  parse_directive(m->stmt, &declaration);
  for (const clause_text &c : declaration.clauses) {
    phrase list;
    auto_vec<phrase, 4> items;
    map_modifiers own = read_modifiers(&c, &list);
    split_at(list, ',', &items);
    for (phrase item : items)
      if (spelling_of(item) == spelling_of(m->variable))
        return own.directions == (COPIES_TO | COPIES_FROM) && !own.others.first;
  }
  return false;
}

// Lists the components of `object`, at any depth, that have a default mapper. Returns false if one
// is beyond us: read/noted-mappers.c then refuses the object.
static bool list_mapped_components(const expansion *e, phrase object, int depth,
                                   vec<phrase> *found) {
  enum { MAX_DEPTH = 8 }; // A type may be recursive.
  auto_vec<phrase, 4> names;
  list_derived_components(e->d->stmt, find_declared(e->d->stmt, object).type, &names);
  for (phrase name : names) {
    phrase component = compose("%p%s%s", object, "%", spelling_of(name));
    declared_entity entity = find_declared(e->d->stmt, component);
    const mapper_text *m = find_mapper(e, entity.type, {});
    unsigned before = found->length();
    if (m)
      found->safe_push(component);
    if (m ? !maps_whole(m)
          : depth == MAX_DEPTH || !list_mapped_components(e, component, depth + 1, found))
      return false;
    if (found->length() > before && (entity.may_be_unallocated || (entity.rank && !m)))
      return false;
  }
  return true;
}

// Returns whether it holds objects that have mappers, and has added their items.
static bool add_held_items(expansion *e, const map_modifiers *given, const declared_entity *entity,
                           phrase item) {
  auto_vec<phrase, 4> components;
  map_modifiers each = *given;
  if (!entity->type || given->mapper_name.first || e->visible.is_empty())
    return false;
  if (entity->rank)
    item = iterate_elements(entity, item, &each.iterators);
  if (!list_mapped_components(e, item, 0, &components))
    return false;
  each.is_held = true;
  for (phrase component : components)
    add_item(e, &each, component);
  return !components.is_empty();
}

// An array is mapped whole, even if the mapper lists only some components of each element.
static void apply_mapper(expansion *e, mapper_text *m, const map_modifiers *given,
                         const declared_entity *entity, phrase object) {
  map_modifiers each = *given, storage = *given;
  phrase element = entity->rank ? iterate_elements(entity, object, &each.iterators) : object;
  bool needs_storage = entity->rank;
  split_directive declaration;
  parse_directive(m->stmt, &declaration);
  m->is_being_applied = true;
  for (const clause_text &c : declaration.clauses) {
    phrase list;
    auto_vec<phrase, 4> items;
    map_modifiers own = read_modifiers(&c, &list), whole = decayed(given, own);
    own.iterators = substituted(own.iterators, m->variable, element);
    own = decayed(&each, own);
    whole.iterators = given->iterators;
    split_at(list, ',', &items);
    for (phrase item : items) {
      bool is_whole = spelling_of(item) == spelling_of(m->variable);
      needs_storage &= !is_whole;
      if (is_whole && !given->is_held)
        add_plain_item(e, &whole, object);
      else if (!is_whole)
        add_item(e, &own, substituted(item, m->variable, element));
    }
  }
  storage.directions = 0;
  if (needs_storage)
    add_plain_item(e, &storage, object);
  m->is_being_applied = false;
}

// Returns whether it has, or asks for, a mapper.
static bool add_item(expansion *e, const map_modifiers *given, phrase item) {
  declared_entity entity = find_declared(e->d->stmt, item);
  mapper_text *m = find_mapper(e, entity.type, given->mapper_name);
  location_t location = location_of_part(e->d->stmt, item);
  if (m && m->is_being_applied)
    sorry_at(location, "omp-lite cannot apply a mapper that uses itself");
  else if (m)
    apply_mapper(e, m, given, &entity, item);
  else if (given->mapper_name.first && !reads(given->mapper_name, "default"))
    error_at(location, "this file shows no mapper %qs for the type of this item",
             spelling_of(given->mapper_name));
  if (!m || m->is_being_applied)
    add_plain_item(e, given, item);
  bool has_mapper = m || add_held_items(e, given, &entity, item);
  phrase rest = item, root = take_name(&rest);
  if (has_mapper || find_separator(item, '%'))
    e->settled.safe_push(spelling_of(root));
  return has_mapper || given->mapper_name.first;
}

// ---- Constructs ----

// One that needs no mapper stays as it was written.
static void expand_clause(expansion *e, clause_text *c) {
  phrase list, before = e->clauses;
  auto_vec<phrase, 4> items;
  map_modifiers given = read_modifiers(c, &list);
  split_at(list, ',', &items);
  bool is_expanded = false;
  for (phrase item : items)
    is_expanded |= add_item(e, &given, item);
  if (is_expanded)
    set_clause(e->d, c, {});
  else
    e->clauses = before;
}

// Returns false if `defaultmap` leaves nothing for a mapper to do.
static bool read_default_map(split_directive *d, map_modifiers *m) {
  *m = {COPIES_TO | COPIES_FROM, {}, {}, {}, {}, false};
  for (const clause_text &c : d->clauses) {
    phrase rest = c.arguments, behaviour = take_name(&rest), items;
    if (strcmp(c.name, "defaultmap") != 0 || reads(behaviour, "default") ||
        !(is_blank(rest) || reads_one_of(rest, {": all", ": aggregate"})))
      continue;
    clause_text map = {
        "map", {}, compose(reads(behaviour, "present") ? "%p alloc:" : "%p:", behaviour)};
    *m = read_modifiers(&map, &items);
    return !reads_one_of(behaviour, {"none", "firstprivate"});
  }
  return true;
}

static const statement *end_of_region(const split_directive *d) {
  const statement *s = following(d->stmt);
  while (s && s->is_directive && is_loop_directive(d->name))
    s = following(s);
  return is_loop_directive(d->name) ? end_of_do(s)
         : is_block_statement(s)    ? end_of_block(s)
                                    : find_end_directive(d->stmt, d->name);
}

static bool needs_mapper(const expansion *e, const statement *user, phrase name) {
  const char *type = find_declared(user, name).type;
  auto_vec<phrase, 4> components;
  declared_entity outside = type ? find_declared(e->d->stmt, name) : declared_entity{};
  phrase iterators = {},
         object = outside.rank ? iterate_elements(&outside, name, &iterators) : name;
  return find_mapper(e, type, {}) ||
         (outside.type && list_mapped_components(e, object, 0, &components) &&
          !components.is_empty());
}

static void expand_implicit_maps(expansion *e) {
  map_modifiers given;
  const statement *last = end_of_region(e->d);
  bool applies = read_default_map(e->d, &given);
  auto_vec<const char *> seen;
  for (const statement *s = e->d->stmt; last && s != last;) {
    s = following(s);
    for (phrase rest = s->text; rest.first != rest.end && !s->is_directive;) {
      bool is_component = take(&rest, "%");
      phrase name = take_name(&rest);
      rest.first += !name.first && rest.first != rest.end;
      const char *spelling = spelling_of(name);
      if (!name.first || is_component || seen.contains(spelling) || e->settled.contains(spelling))
        continue;
      seen.safe_push(spelling);
      if (!needs_mapper(e, s, name))
        continue;
      e->settled.safe_push(spelling);
      if (applies && find_declared(e->d->stmt, name).type)
        add_item(e, &given, compose("%s", spelling));
    }
  }
}

static void settle_items(expansion *e, const clause_text *c) {
  auto_vec<phrase, 4> items;
  const letter *colon = find_separator(c->arguments, ':');
  split_at({colon ? colon + 1 : c->arguments.first, c->arguments.end}, ',', &items);
  for (phrase item : items)
    e->settled.safe_push(spelling_of(take_name(&item)));
}

static void list_visible(const statement *user, vec<mapper_text *> *visible) {
  scope_walk walk(user);
  for (const statement *s; !mappers.is_empty() && (s = walk.next());)
    for (mapper_text &m : mappers)
      if (m.stmt == s)
        visible->safe_push(&m);
}

void apply_mappers(split_directive *d) {
  expansion e = {d, {}, {}, vNULL};
  list_visible(d->stmt, &e.visible);
  for (clause_text &c : d->clauses) {
    if (is_one_of(c.name, {"map", "to", "from"}) &&
        (!e.visible.is_empty() || strstr(spelling_of(c.arguments), "mapper(")))
      expand_clause(&e, &c);
    else if (is_one_of(c.name, {"private", "firstprivate", "lastprivate", "reduction",
                                "is_device_ptr", "has_device_addr"}))
      settle_items(&e, &c);
  }
  if (!e.visible.is_empty() && !has_leaf(d->name, "data") && !has_leaf(d->name, "update"))
    expand_implicit_maps(&e);
  if (e.clauses.first)
    set_text(d->stmt, compose("%p %p", d->stmt->text, e.clauses));
  pen p = pen_before(d->stmt);
  for (const mapper_text *m : e.visible) {
    note n = make_note(NOTE_MAPPER, NO_MARKER, d->location);
    n.name = m->type;
    n.variables = e.settled;
    if (strcmp(m->name, "default") == 0)
      add_note(&p, n);
  }
}
