// SPDX-License-Identifier: GPL-3.0-or-later
// Finds the derived type of a variable or a component, where the file shows its declaration.
#include "gcc/bridge.h"

#include "fortran-front/rewrite.h"

bool starts_unit(const statement *s) {
  phrase name, arguments;
  return starts_module(s) || is_statement_of(s, {"program", "submodule ("}) ||
         parse_procedure_header(s, &name, &arguments);
}

static bool ends_scope(const statement *s) {
  return ends_program_unit(s) || is_statement_of(s, {"end type", "end block"});
}

// Null for a main program that has no name.
static const statement *start_of_scope(const statement *end) {
  int depth = 1;
  const statement *s = end;
  while (depth && (s = preceding(s)))
    depth += ends_scope(s) - (starts_unit(s) || starts_type_definition(s) || is_block_statement(s));
  return s;
}

const statement *scope_walk::next(void) {
  while (at && (at = preceding(at)) && ends_scope(at)) {
    const statement *start = start_of_scope(at);
    if (start && starts_type_definition(start))
      return at = start;
    if (!start || !starts_module(start) || !modules.contains(module_name(start)))
      at = start;
  }
  use_statement use;
  if (at && parse_use(at, &use))
    modules.safe_push(use.module);
  return at;
}

static int rank_in(phrase shape) {
  auto_vec<phrase, 4> bounds;
  if (shape.first)
    split_at(shape, ',', &bounds);
  return bounds.length();
}

// `rest` follows the type in a declaration.
static void list_entities(phrase rest, vec<phrase> *entities) {
  const letter *colon = find_separator(rest, ':');
  split_at({colon ? MIN(colon + strlen("::"), rest.end) : rest.first, rest.end}, ',', entities);
}

// Returns whether it declares the name with a type.
static bool read_declaration(const statement *s, phrase name, declared_entity *entity) {
  if (!is_statement_of(
          s, {"type (", "class (", "integer", "real", "double", "complex", "logical", "character"}))
    return false;
  phrase rest = s->text;
  bool is_derived = take(&rest, "type") || take(&rest, "class");
  if (!is_derived)
    take_name(&rest);
  phrase type = take_group(&rest);
  const letter *colon = find_separator(rest, ':');
  auto_vec<phrase, 8> entities;
  list_entities(rest, &entities);
  for (phrase each : entities) {
    if (spelling_of(take_name(&each)) != spelling_of(name))
      continue;
    phrase attributes = {rest.first, colon ?: rest.first}, shape = take_group(&each);
    phrase dimension = {find_word(attributes, "dimension").end, attributes.end};
    *entity = {is_derived ? spelling_of(type) : NULL,
               rank_in(shape.first || !dimension.first ? shape : take_group(&dimension)),
               find_word(attributes, "allocatable").first ? "allocated"
               : find_word(attributes, "pointer").first   ? "associated"
                                                          : NULL,
               find_word(attributes, "optional").first != NULL,
               NULL,
               false};
    return true;
  }
  return false;
}

static bool defines_type(const statement *s, const char *type) {
  if (!starts_type_definition(s))
    return false;
  phrase rest = s->text;
  take(&rest, "type");
  if (const letter *colon = find_separator(rest, ':'))
    rest.first = MIN(colon + strlen("::"), rest.end);
  return spelling_of(take_name(&rest)) == type;
}

static const statement *find_type(const statement *user, const char *type) {
  scope_walk walk(user);
  const statement *s;
  while ((s = walk.next()) && !defines_type(s, type))
    continue;
  return s;
}

void list_derived_components(const statement *user, const char *type, vec<phrase> *names) {
  for (const statement *s = find_type(user, type); s && !is_statement_of(s, {"end type"});
       s = following(s)) {
    phrase rest = s->text;
    auto_vec<phrase, 4> entities;
    if (!take(&rest, "type") || !take_group(&rest).first || find_word(rest, "pointer").first)
      continue;
    list_entities(rest, &entities);
    for (phrase each : entities)
      names->safe_push(take_name(&each));
  }
}

static declared_entity find_component(const statement *user, const char *type, phrase name) {
  declared_entity entity = {};
  const statement *s = find_type(user, type);
  while (s && !is_statement_of(s, {"end type"}) && !read_declaration(s, name, &entity))
    s = following(s);
  return entity;
}

declared_entity find_declared(const statement *user, phrase designator) {
  declared_entity entity = {};
  phrase name = take_name(&designator);
  scope_walk walk(user);
  for (const statement *s; name.first && (s = walk.next()) && !read_declaration(s, name, &entity);)
    continue;
  for (declared_entity array = {}; entity.type;) {
    entity.end_of_array = designator.first;
    phrase subscripts = take_group(&designator);
    if (subscripts.first ? find_separator(subscripts, ':') != NULL : entity.rank) {
      array = entity;
      array.rank = subscripts.first ? rank_in(subscripts) : entity.rank;
    }
    array.type = entity.type;
    array.may_be_unallocated = entity.inquiry && !entity.rank;
    if (!take(&designator, "%"))
      return array;
    entity = find_component(user, entity.type, take_name(&designator));
  }
  return {};
}

bool is_declared_in_scope(const statement *s, phrase name) {
  declared_entity entity;
  scope_walk walk(s);
  while ((s = walk.next()) && !starts_unit(s) && !is_block_statement(s))
    if (read_declaration(s, name, &entity))
      return true;
  return false;
}

// The value that a specification gives the name, or null. It is blank if a `use` lists the name.
static phrase value_given(const statement *s, phrase name) {
  use_statement use;
  if (parse_use(s, &use)) {
    phrase rest = {find_word(use.items, spelling_of(name)).end, use.items.end};
    bool is_unseen = rest.first && (find_separator(use.items, '=') || !find_module(s, use.module));
    return is_unseen ? phrase{rest.first, rest.first} : phrase{};
  }
  phrase rest = s->text;
  auto_vec<phrase, 8> entities;
  if (is_statement_of(s, {"parameter ("}) && take(&rest, "parameter"))
    split_at(take_group(&rest), ',', &entities);
  else if (is_statement_of(s, {"integer", "enumerator"}) && find_separator(rest, ':'))
    list_entities(rest, &entities);
  for (phrase each : entities)
    if (spelling_of(take_name(&each)) == spelling_of(name) &&
        (take(&each, "=") || is_statement_of(s, {"enumerator"})))
      return each;
  return {};
}

// The walk does not say which of two declarations hides the other, so they have to agree.
long known_number(const statement *user, phrase expression) {
  if (!is_name(expression) || may_see_unseen_name(user, spelling_of(expression)))
    return number_in(expression);
  long number = -1;
  scope_walk walk(user);
  while (const statement *s = walk.next()) {
    phrase value = value_given(s, expression);
    if (!value.first)
      continue;
    if (number_in(value) < 0 || (number >= 0 && number != number_in(value)))
      return -1;
    number = number_in(value);
  }
  return number;
}
