// SPDX-License-Identifier: GPL-3.0-or-later
// The spellings that no gfortran knows, mostly OpenMP 6.0's, in older words.
#include "gcc/bridge.h"

#include "fortran-front/rewrite.h"
#include "target/target.h"

// ---- Names ----

// For text that starts with the name of a directive.
static phrase without_underscores(phrase text) {
  phrase rest = text;
  take_directive_name(&rest);
  if (!find_separator({text.first, rest.first}, '_'))
    return text;
  auto_vec<letter, 128> letters;
  for (const letter *l = text.first; l != text.end; l++)
    if (letters.safe_push(*l)->value == '_' && l < rest.first)
      letters.last().value = ' ';
  return keep_letters(letters);
}

static bool has_first_comma(const split_directive *d) {
  return !d->clauses.is_empty() && starts_with({d->written_name.end, d->stmt->text.end}, ",");
}

bool has_newest_name(const split_directive *d) {
  return has_first_comma(d) || without_underscores(d->written_name).first != d->written_name.first;
}

static void respell_if(split_directive *d, clause_text *c) {
  phrase arguments = without_underscores(c->arguments);
  if (find_separator(c->arguments, ':') && arguments.first != c->arguments.first)
    set_clause(d, c, compose("if(%p)", arguments));
}

// In a module, gfortran takes the procedure's own name for another symbol.
static void remove_own_name(split_directive *d) {
  phrase rest = d->written_name, name, arguments;
  take_directive_name(&rest);
  const statement *unit = starts_with(rest, "(") ? start_of_unit(d->stmt) : NULL;
  if (!unit || !parse_procedure_header(unit, &name, &arguments) ||
      spelling_of(name) != spelling_of(take_group(&rest)))
    return;
  d->written_name = compose("declare simd");
  store_directive(d);
}

// ---- Clauses ----

static void respell_combiner(split_directive *d, clause_text *c) {
  phrase rest = d->written_name;
  take_directive_name(&rest);
  phrase head = take_group(&rest);
  if (!head.first || is_blank(c->arguments))
    return;
  d->written_name = compose("declare reduction(%p: %p)", head, c->arguments);
  set_clause(d, c, {});
}

// `storage` is `alloc` or `release`, and the map type may stand anywhere among the modifiers, or be
// left out.
static void respell_map_type(split_directive *d, clause_text *c) {
  auto_vec<phrase, 4> words;
  phrase items, modifiers = {}, type = {};
  list_modifiers(c, &words, &items);
  bool deletes = find_word({c->arguments.first, items.first}, "delete").first, is_newer = false;
  for (phrase word : words) {
    bool is_storage = reads(word, "storage");
    is_newer |= is_storage || type.first;
    if (deletes && (is_storage || reads(word, "release"))) {
      is_newer = true;
      continue;
    }
    if (reads(word, "self")) {
      check_self_map(d->stmt, word);
      is_newer = true;
      continue;
    }
    if (type.first ||
        !(is_storage || reads_one_of(word, {"alloc", "to", "from", "tofrom", "release", "delete"})))
      modifiers = with_item(modifiers, word);
    else
      type = is_storage ? compose(has_leaf(d->name, "exit") ? "release" : "alloc") : word;
  }
  if (!words.is_empty() && !type.first)
    type = compose("tofrom");
  if (is_newer || (type.first && !type.first->line))
    set_clause(d, c, compose("map(%p: %p)", with_item(modifiers, type), items));
}

// What is deleted is first copied back, however many references it has.
static void separate_deletion(split_directive *d, unsigned index) {
  auto_vec<phrase, 4> words;
  phrase items, others = {};
  list_modifiers(&d->clauses[index], &words, &items);
  phrase written = {d->clauses[index].arguments.first, items.first};
  if (strcmp(d->clauses[index].name, "map") != 0 || !find_word(written, "delete").first ||
      !(find_word(written, "from").first || find_word(written, "tofrom").first))
    return;
  for (phrase word : words)
    if (!reads_one_of(word, {"delete", "always", "from", "tofrom"}))
      others = with_item(others, word);
  set_clause(d, &d->clauses[index],
             compose("map(%p: %p)", with_item(others, compose("always, from")), items));
  if (clause_called(d, "nowait") || clause_called(d, "depend"))
    return sorry_at(location_of_part(d->stmt, written),
                    "%<delete%> with %<from%> is not implemented beside %<nowait%> or %<depend%>");
  phrase deletion =
      compose("target exit data map(%p: %p)", with_item(others, compose("delete")), items);
  for (const clause_text &c : d->clauses)
    if (is_one_of(c.name, {"if", "device"}))
      deletion = compose("%p %p", deletion, c.whole);
  pen p = {d->stmt, d->stmt->home};
  add_directive(&p, deletion);
}

// A processor's atomics and fences reach every thread that shares its memory. A GPU's do not.
static void remove_memscope(split_directive *d, clause_text *c) {
  if (reads(c->arguments, "all") && device_of_fortran->has_own_compiler)
    sorry_at(location_of_part(d->stmt, c->whole), "%<memscope(all)%> is not implemented for a GPU");
  else if (!reads_one_of(c->arguments, {"all", "cgroup", "device"}))
    expected_at(d->stmt, c->whole, "'all', 'cgroup' or 'device'");
  set_clause(d, c, {});
}

// No construct maps such a variable, so it stays as apart from the host's as `enter` starts it.
static void respell_local(split_directive *d, clause_text *c) {
  if (has_been_required("unified_shared_memory") || has_been_required("self_maps"))
    sorry_at(location_of_part(d->stmt, c->whole),
             "%<local%> is not implemented where devices share the memory of the host");
  set_clause(d, c, compose("enter(%p)", c->arguments));
}

static void remove_priority(split_directive *d, clause_text *c) {
  pen p = pen_before(d->stmt);
  if (has_valid_form(d, c, WITH_ARGUMENTS) && flag_openmp)
    add_note(&p, make_note(NOTE_STATEMENT, MARK_ONLY_PARSED, d->location), c->arguments);
  set_clause(d, c, {});
}

static bool is_constant_switch(const split_directive *d, const clause_text *c) {
  if (!c->arguments.first)
    return false;
  if (is_one_of(d->name, {"atomic", "flush"}))
    return !(strcmp(d->name, "flush") == 0 && !starts_with(c->arguments, ".")) &&
           is_one_of(c->name, {"read", "write", "update", "capture", "compare", "weak", "seq_cst",
                               "acq_rel", "acquire", "release", "relaxed"});
  if (strcmp(d->name, "ordered") == 0)
    return is_one_of(c->name, {"threads", "simd"});
  return is_one_of(c->name, {"inbranch", "notinbranch", "full"});
}

static void settle_switch(split_directive *d, clause_text *c) {
  if (!reads_one_of(c->arguments, {".true.", ".false."}))
    sorry_at(location_of_part(d->stmt, c->whole), "the argument of %qs must be a literal", c->name);
  set_clause(d, c, reads(c->arguments, ".false.") ? phrase{} : compose("%s", c->name));
}

bool has_constant_switch(const split_directive *d) {
  for (const clause_text &c : d->clauses)
    if (is_constant_switch(d, &c))
      return true;
  return false;
}

// Only where each thread of a team meets the directive can the sharing matter.
static void note_originals(const split_directive *d, phrase sharing, phrase list) {
  auto_vec<phrase, 4> items;
  take(&sharing, "sharing =");
  if (!reads_one_of(sharing, {"default", "private", "shared"}))
    expected_at(d->stmt, sharing, "'default', 'private' or 'shared'");
  else if (!reads(sharing, "default") && flag_openmp &&
           is_one_of(d->name, {"do", "do simd", "sections", "scope", "loop"}))
    split_at(list, ',', &items);
  pen p = pen_before(d->stmt);
  for (phrase item : items) {
    note n = make_note(NOTE_STATEMENT, MARK_ORIGINAL, location_of_part(d->stmt, item));
    n.name = spelling_of(take_name(&item));
    add_note(&p, n, compose("%d", reads(sharing, "private")));
  }
}

// The last before the colon is the operator, whatever its name.
static void remove_original(split_directive *d, clause_text *c) {
  const letter *colon = find_separator(c->arguments, ':');
  auto_vec<phrase, 4> modifiers;
  if (!colon)
    return;
  split_at({c->arguments.first, colon}, ',', &modifiers);
  phrase name = modifiers.pop(), items = {colon + 1, c->arguments.end}, others = {}, sharing = {};
  for (phrase modifier : modifiers) {
    phrase rest = modifier;
    if (sharing.first || !take(&rest, "original") || !(sharing = take_group(&rest)).first)
      others = with_item(others, modifier);
  }
  if (!sharing.first)
    return;
  note_originals(d, sharing, items);
  set_clause(d, c, compose("reduction(%p: %p)", with_item(others, name), items));
}

void respell_newest(split_directive *d) {
  if (has_newest_name(d)) {
    d->written_name = without_underscores(d->written_name);
    store_directive(d);
  }
  if (strcmp(d->name, "declare simd") == 0)
    remove_own_name(d);
  for (unsigned i = 0; i < d->clauses.length() && strcmp(d->name, "target exit data") == 0; i++)
    separate_deletion(d, i);
  for (clause_text &c : d->clauses) {
    if (is_constant_switch(d, &c))
      settle_switch(d, &c);
    else if (strcmp(c.name, "memscope") == 0 && is_one_of(d->name, {"atomic", "flush"}))
      remove_memscope(d, &c);
    else if (strcmp(c.name, "local") == 0 && strcmp(d->name, "declare target") == 0)
      respell_local(d, &c);
    else if (strcmp(c.name, "priority") == 0 && startswith(d->name, "target"))
      remove_priority(d, &c);
    else if (strcmp(c.name, "if") == 0)
      respell_if(d, &c);
    else if (strcmp(c.name, "map") == 0 && startswith(d->name, "target"))
      respell_map_type(d, &c);
    else if (strcmp(c.name, "reduction") == 0)
      remove_original(d, &c);
    else if (strcmp(c.name, "combiner") == 0 && strcmp(d->name, "declare reduction") == 0)
      respell_combiner(d, &c);
  }
}

// ---- nowait(condition) and the like ----

static clause_text *conditional_clause(split_directive *d) {
  for (clause_text &c : d->clauses)
    if (is_one_of(c.name, {"nowait", "nogroup", "mergeable", "untied"}) && !is_blank(c.arguments))
      return &c;
  return NULL;
}

bool has_conditional_clause(statement *s) {
  split_directive d;
  parse_directive(s, &d);
  return flag_openmp && conditional_clause(&d) && !startswith(d.name, "end");
}

// It is a metadirective, of the directive with the clause and without.
void replace_conditional_clause(split_directive *d) {
  clause_text *c = conditional_clause(d), given = *c;
  set_clause(d, c, {});
  statement *s = d->stmt;
  set_text(s, compose("metadirective when(user = {condition(%p)}: %p %s) otherwise(%p)",
                      given.arguments, s->text, given.name, s->text));
  split_directive choice;
  parse_directive(s, &choice);
  rewrite_metadirective(&choice);
}

void move_condition_to_start(split_directive *end) {
  clause_text *c = conditional_clause(end);
  for (statement *s = end->stmt; c && (s = preceding(s)) && !ends_program_unit(s);) {
    if (strcmp(directive_name_of(s), end->name + strlen("end ")) == 0 &&
        end_directive_after(end_of_body(s) ?: end->stmt, directive_name_of(s)) == end->stmt) {
      set_text(s, compose("%p %p", s->text, c->whole));
      return set_clause(end, c, {});
    }
  }
}
