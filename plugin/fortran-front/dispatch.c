// SPDX-License-Identifier: GPL-3.0-or-later
// `dispatch` and `interop`, on the carriers that they have in C, and what `declare variant` says of
// a dispatched call.
#include "gcc/bridge.h"

#include "fortran-front/rewrite.h"

static void add_clause_note(const split_directive *d, marker_tag tag, phrase place,
                            phrase operand) {
  pen p = pen_before(d->stmt);
  add_note(&p, make_note(NOTE_CLAUSE, tag, location_of_part(d->stmt, place)), operand);
}

static void add_object_notes(const split_directive *d, marker_tag tag, phrase list,
                             std::initializer_list<int> numbers = {}) {
  auto_vec<phrase, 4> objects;
  if (!read_items(d->stmt, list, "a variable", &objects))
    return;
  pen p = pen_before(d->stmt);
  for (phrase object : objects) {
    open_note(&p, make_note(NOTE_CLAUSE, tag, location_of_part(d->stmt, object)));
    add_address_operand(&p, object);
    for (int number : numbers)
      add_operand(&p, compose("%d", number));
    close_note(&p);
  }
}

// The carrier keeps only the dependences.
static void become(split_directive *d, const char *carrier) {
  for (clause_text &c : d->clauses)
    if (strcmp(c.name, "depend") != 0)
      c = {"", {}, {}};
  d->written_name = compose(carrier);
  store_directive(d);
}

// ---- dispatch ----

// The name of the procedure that the statement calls, or null.
static phrase called_name(const statement *s) {
  phrase rest = s && !s->is_directive ? s->text : phrase{}, name;
  bool is_function = rest.first && is_assignment(s);
  if (is_function && action_of(s).first == rest.first)
    rest.first = find_separator(rest, '=') + 1;
  else if (is_function || !take(&rest, "call"))
    return {};
  do {
    name = take_name(&rest);
    if (!take_group(&rest).first && is_function && is_blank(rest))
      return {};
  } while (take(&rest, "%"));
  return is_blank(rest) ? name : phrase{};
}

// `nowait` has no effect, as the call is never deferred.
static void add_dispatch_notes(const split_directive *d, phrase callee) {
  note n = make_note(NOTE_CLAUSE, MARK_DISPATCH, d->location);
  n.name = spelling_of(callee);
  pen p = pen_before(d->stmt);
  add_note(&p, n);
  for (const clause_text &c : d->clauses) {
    if (is_one_of(c.name, {"is_device_ptr", "interop"}))
      add_object_notes(d, strcmp(c.name, "interop") == 0 ? MARK_INTEROP_OBJECT : MARK_DEVICE_PTR,
                       c.arguments);
    else if (strcmp(c.name, "device") == 0)
      add_clause_note(d, MARK_DEVICE, c.whole, c.arguments);
    else if (is_one_of(c.name, {"novariants", "nocontext"}))
      add_clause_note(d, strcmp(c.name, "nocontext") == 0 ? MARK_NOCONTEXT : MARK_NOVARIANTS,
                      c.whole, c.arguments);
  }
}

void rewrite_dispatch(split_directive *d) {
  statement *call = following(d->stmt);
  if (statement *end = call ? end_directive_after(call, d->name) : NULL) {
    split_directive closer;
    parse_directive(end, &closer);
    has_valid_clauses(&closer, {{"nowait", BARE}});
    erase_statement(end);
  }
  bool is_valid = has_valid_clauses(d, {{"novariants", WITH_ARGUMENTS},
                                        {"nocontext", WITH_ARGUMENTS},
                                        {"device", WITH_ARGUMENTS},
                                        {"depend", WITH_ARGUMENTS | REPEATABLE},
                                        {"nowait", BARE},
                                        {"is_device_ptr", WITH_ARGUMENTS | REPEATABLE},
                                        {"interop", WITH_ARGUMENTS}});
  if (is_valid && !called_name(call).first)
    error_at(d->location, "expected a call, or the assignment of one, after %<dispatch%>");
  if (!is_valid || !call || !called_name(call).first)
    return erase_statement(d->stmt);
  add_dispatch_notes(d, called_name(call));
  become(d, "task default(shared)");
  pen p = {call, call->home};
  add_directive(&p, compose("end task"));
}

// ---- interop ----

// A preference binds nobody.
bool read_interop_types(const statement *s, phrase list, int *target, int *targetsync) {
  auto_vec<phrase, 3> modifiers;
  split_at(list, ',', &modifiers);
  int preferences = *target = *targetsync = 0;
  for (phrase modifier : modifiers) {
    phrase rest = modifier;
    int *seen = reads(rest, "target")       ? target
                : reads(rest, "targetsync") ? targetsync
                : take(&rest, "prefer_type") && !is_blank(take_group(&rest)) && is_blank(rest)
                    ? &preferences
                    : NULL;
    if (!seen || (*seen)++)
      return expected_at(s, modifier,
                         "at most one each of 'target', 'targetsync' and 'prefer_type(...)'");
  }
  return *target || *targetsync || expected_at(s, list, "'target' or 'targetsync'");
}

// Returns whether it asks for `targetsync`, or is wrong.
static bool add_init_notes(const split_directive *d, const clause_text *c) {
  const letter *colon = find_separator(c->arguments, ':');
  int target, targetsync;
  if (!colon)
    return !expected_at(d->stmt, c->arguments, "'target' or 'targetsync', and then ':'");
  if (!read_interop_types(d->stmt, {c->arguments.first, colon}, &target, &targetsync))
    return true;
  add_object_notes(d, MARK_INIT, {colon + 1, c->arguments.end}, {target, targetsync});
  return targetsync;
}

void rewrite_interop(split_directive *d) {
  if (!has_valid_clauses(d, {{"init", WITH_ARGUMENTS | REPEATABLE},
                             {"use", WITH_ARGUMENTS | REPEATABLE},
                             {"destroy", WITH_ARGUMENTS | REPEATABLE},
                             {"depend", WITH_ARGUMENTS | REPEATABLE},
                             {"device", WITH_ARGUMENTS},
                             {"nowait", BARE}}))
    return erase_statement(d->stmt);
  add_clause_note(d, MARK_INTEROP, d->written_name, {});
  bool may_synchronise = clause_called(d, "use") || clause_called(d, "destroy");
  for (const clause_text &c : d->clauses) {
    if (strcmp(c.name, "init") == 0)
      may_synchronise |= add_init_notes(d, &c);
    else if (is_one_of(c.name, {"use", "destroy"}))
      add_object_notes(d, strcmp(c.name, "use") == 0 ? MARK_USE : MARK_DESTROY, c.arguments);
    else if (strcmp(c.name, "depend") != 0)
      add_clause_note(d, c.arguments.first ? MARK_DEVICE : MARK_NOWAIT, c.whole, c.arguments);
  }
  if (!may_synchronise && !clause_called(d, "init"))
    error_at(d->location, "expected an %<init%>, %<use%> or %<destroy%> clause");
  else if (!may_synchronise && clause_called(d, "depend"))
    error_at(d->location, "%<depend%> on %<interop%> needs an object with %<targetsync%>");
  become(d, "taskwait");
}

// ---- declare variant ----

// Counts from 1. Returns 0 if the procedure has no such argument.
static int argument_number(const statement *s, phrase item) {
  phrase name, list;
  const statement *start = start_of_unit(s);
  auto_vec<phrase, 8> arguments;
  if (start && parse_procedure_header(start, &name, &list))
    split_at(list, ',', &arguments);
  for (unsigned i = 0; i < arguments.length(); i++)
    if (spelling_of(arguments[i]) == spelling_of(item) || number_in(item) == i + 1)
      return i + 1;
  return 0;
}

// Returns a bit for each argument that needs a device pointer.
static long read_adjust_args(const statement *s, phrase list) {
  bool needs_pointer = take(&list, "need_device_ptr :");
  auto_vec<phrase, 4> items;
  if (!needs_pointer && !take(&list, "nothing :"))
    return expected_at(s, list, "'nothing:' or 'need_device_ptr:'");
  if (!read_items(s, list, "a dummy argument", &items))
    return 0;
  long pointers = 0;
  for (phrase item : items) {
    int number = argument_number(s, item);
    if (!number)
      expected_at(s, item, "the name or number of a dummy argument");
    else if (number > MAX_ADJUSTED)
      sorry_at(location_of_part(s, item), "only the first %d arguments can be adjusted",
               MAX_ADJUSTED);
    else if (needs_pointer)
      pointers |= 1L << (number - 1);
  }
  return pointers;
}

// Sets `others` to the sets without the trait `dispatch`, and `implementation` to the traits of
// that set, which it leaves out. Returns whether the trait was there.
static bool take_dispatch_trait(const statement *s, phrase selector, phrase *others,
                                phrase *implementation) {
  auto_vec<phrase, 4> sets;
  split_at(selector, ',', &sets);
  bool is_dispatched = false;
  for (phrase set : sets) {
    auto_vec<phrase, 4> traits;
    phrase rest = set, kept = {};
    if (take(&rest, "implementation =") && (*implementation = take_group(&rest, '{')).first)
      continue;
    if (take(&rest, "construct ="))
      split_at(take_group(&rest, '{'), ',', &traits);
    for (phrase trait : traits) {
      if (is_dispatched)
        sorry_at(location_of_part(s, trait), "%<dispatch%> must be the last of the constructs");
      if (reads(trait, "dispatch"))
        is_dispatched = true;
      else
        kept = with_item(kept, trait);
    }
    if (traits.is_empty() || kept.first)
      *others = with_item(*others, kept.first ? compose("construct = {%p}", kept) : set);
  }
  return is_dispatched;
}

// As in C, a number stands for the trait and for `adjust_args`. Here it is the score of a trait
// that always matches.
void rewrite_declare_variant(split_directive *d) {
  clause_text *match = clause_called(d, "match");
  phrase others = {}, implementation = {}, appended = {};
  bool is_dispatched =
      match && take_dispatch_trait(d->stmt, match->arguments, &others, &implementation);
  long code = DISPATCH_CODE;
  for (clause_text &c : d->clauses) {
    if (!is_one_of(c.name, {"adjust_args", "append_args"}))
      continue;
    location_t location = location_of_part(d->stmt, c.whole);
    if (!is_dispatched)
      error_at(location, "%qs needs the %<dispatch%> construct selector", c.name);
    else if (strcmp(c.name, "append_args") == 0)
      appended = c.arguments;
    else
      code |= read_adjust_args(d->stmt, c.arguments);
    set_clause(d, &c, {});
  }
  bool is_named = match && (appended.first || is_in_interface(d->stmt)) &&
                  name_variant(d, match->arguments, appended, code & ~DISPATCH_CODE);
  tell_if_variant_is_lost(d, is_named);
  if (appended.first && !is_named)
    sorry_at(d->location,
             "with this GCC, %<append_args%> needs procedures that this file declares, other than "
             "internal ones, and a selector that has only literals");
  if (is_named || appended.first)
    return erase_statement(d->stmt);
  if (!is_dispatched)
    return;
  if (find_word(implementation, "vendor").first)
    return sorry_at(d->location, "with this GCC, %<dispatch%> and %<vendor%> cannot be combined");
  char trait[64];
  snprintf(trait, sizeof trait, "vendor(score(%ld_8): gnu)", code);
  phrase set = compose("implementation = {%p}", with_item(implementation, compose(trait)));
  set_clause(d, match, compose("match(%p)", with_item(others, set)));
}
