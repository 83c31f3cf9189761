// SPDX-License-Identifier: GPL-3.0-or-later
// The spellings that no gfortran knows, mostly OpenMP 6.0's, in older words.
#include "gcc/bridge.h"

#include "fortran-front/rewrite.h"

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
    if (is_storage && deletes)
      continue;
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
  for (clause_text &c : d->clauses) {
    if (strcmp(c.name, "if") == 0)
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
