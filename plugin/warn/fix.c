// SPDX-License-Identifier: GPL-3.0-or-later
// Notes that say how to mend a mistake, with a fix-it wherever the source can safely be edited.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "options/options.h"
#include "ir/source.h"
#include "flow/flow.h"
#include "warn/report.h"

enum { FIXED_FORM_WIDTH = 72, FREE_FORM_WIDTH = 132 };

// Offsets into a directive's text.
struct listing {
  int clause, opening, closing; // The clause's name, and its parentheses.
  int item, item_end;
};

struct change {
  location_t first, last; // With no `last`, the text goes after `first`.
  const char *text;
};

// One fix-it that GCC finds impossible would cost the user the whole of a generated patch.
struct edit {
  directive_text directive;
  location_t near;
  auto_vec<change> changes;
  bool is_impossible;
};

static bool find_listing(const char *text, const char *clause, const char *name, listing *found) {
  for (int at = 0; text[at]; at++) {
    if (!is_word_at(text, at, clause))
      continue;
    int opening = at + strlen(clause) + strspn(text + at + strlen(clause), " \t");
    int closing = opening + strcspn(text + opening, ")");
    for (int item = opening; text[opening] == '(' && item < closing; item++) {
      if (is_word_at(text, item, name)) {
        *found = {at, opening, closing, item, item + (int)strlen(name)};
        return true;
      }
    }
  }
  return false;
}

static location_t location_of_offset(const edit *e, int offset) {
  return location_near(e->near, e->directive.positions[offset]);
}

static void replace(edit *e, int from, int to, const char *text) {
  change c = {location_of_offset(e, from), location_of_offset(e, to - 1), text};
  e->is_impossible |= !c.first || !c.last || LOCATION_LINE(c.first) != LOCATION_LINE(c.last);
  e->changes.safe_push(c);
}

// Counts what earlier fix-its have added, as they may all be applied together.
static bool has_room(const edit *e, const char *addition) {
  static location_t last_end;
  static unsigned added;
  if (!lang_GNU_Fortran())
    return true;
  const char *extension = strrchr(e->directive.file, '.');
  bool is_fixed = extension && (!strcasecmp(extension, ".f") || !strcasecmp(extension, ".for"));
  location_t end = location_of_offset(e, e->directive.positions.length() - 1);
  added = (end == last_end ? added : 0) + strlen(addition);
  last_end = end;
  return e->directive.positions[e->directive.positions.length() - 1].column + added <=
         (is_fixed ? FIXED_FORM_WIDTH : FREE_FORM_WIDTH);
}

static void append(edit *e, const char *clause) {
  const char *addition = phrase(" %s", clause);
  location_t end = location_of_offset(e, e->directive.positions.length() - 1);
  text_position beyond = e->directive.positions.last();
  beyond.column++;
  e->is_impossible |= !end || !location_near(e->near, beyond) || !has_room(e, addition);
  e->changes.safe_push({end, UNKNOWN_LOCATION, addition});
}

// Takes an item out of a list, with the comma before it. The first two items share a comma, so only
// one of them can go: fix-its must not overlap.
static void remove_item(edit *e, const listing *l) {
  static location_t removed_comma;
  const char *text = e->directive.text.address();
  int comma = l->item - 1;
  while (ISBLANK(text[comma]))
    comma--;
  bool is_first = comma == l->opening;
  comma = is_first ? l->item_end + strcspn(text + l->item_end, ",") : comma;
  if (removed_comma == location_of_offset(e, comma))
    e->is_impossible = true;
  else if (is_first)
    replace(e, l->item, comma + 1 + (text[comma + 1] == ' ' && ISIDNUM(text[comma + 2])), "");
  else
    replace(e, comma, l->item_end, "");
  if (comma == l->opening + (int)strcspn(text + l->opening, ","))
    removed_comma = location_of_offset(e, comma);
}

// gfortran frees its files' names before GCC prints the patch that has them in its headers.
static void keep_file_names(void) {
  static bool is_done;
  if (is_done || !lang_GNU_Fortran() || !flag_diagnostics_generate_patch)
    return;
  is_done = true;
  hash_map<nofree_string_hash, const char *> copies;
  for (unsigned i = 0; i < LINEMAPS_ORDINARY_USED(line_table); i++) {
    const char **name = &LINEMAPS_ORDINARY_MAP_AT(line_table, i)->to_file;
    if (*name && !copies.get(*name))
      copies.put(*name, xstrdup(*name));
    *name = *name ? *copies.get(*name) : NULL;
  }
}

void advise_clause(const region *r, const char *opening, const char *name, const char *instead_of) {
  keep_file_names();
  rich_location note(line_table, directive_location(r));
  edit e = {{}, first_leaf(r)->location, {}, false};
  const char *clause = phrase("%s%s)", opening, name);
  listing l;
  bool has_text = read_directive(r, &e.directive);
  const char *text = has_text ? e.directive.text.address() : "";
  bool is_listed = instead_of && find_listing(text, instead_of, name, &l);
  bool is_alone = is_listed && !memchr(text + l.opening, ',', l.closing - l.opening);
  if (is_alone) {
    replace(&e, l.clause, l.opening + 1, opening);
  } else if (has_text) {
    if (is_listed)
      remove_item(&e, &l);
    append(&e, clause);
  }
  for (const change &c : e.changes) {
    if (!e.is_impossible && c.last)
      note.add_fixit_replace(source_range::from_locations(c.first, c.last), c.text);
    else if (!e.is_impossible)
      note.add_fixit_insert_after(c.first, c.text);
  }
  if (is_listed)
    inform(&note, "use %qs, and do not list %qs as %qs", clause, name, instead_of);
  else
    inform(&note, "add %qs to the %qs directive", clause, directive_name(r));
}

// Whether the line is one statement, and no control structure.
static bool is_lone_update(const char *statement, const char *name) {
  statement += strspn(statement, "(*+- ");
  statement += startswith(statement, "this->") ? strlen("this->") : 0;
  name += strspn(name, "*");
  if (!is_word_at(statement, 0, xstrndup(name, strcspn(name, "-.[(%"))))
    return false;
  if (lang_GNU_Fortran())
    return !strpbrk(statement, ";&");
  const char *end = strchr(statement, ';');
  return end && !strchr(end + 1, ';');
}

void advise_atomic(const step *update) {
  keep_file_names();
  rich_location note(line_table, update->location);
  expanded_location place = expand_location(update->location);
  const char *line = source_line(place.file, place.line);
  int indent = line ? strspn(line, " \t") : 0;
  location_t start = location_near(update->location, {place.line, 1});
  if (line && start && !from_macro_expansion_at(update->location) &&
      is_lone_update(line + indent, user_name_of_access(update->expr))) {
    // Fixed form has the sentinel in the first column, and free form allows it there.
    const char *directive =
        lang_GNU_Fortran() ? "!$omp atomic\n" : phrase("%.*s#pragma omp atomic\n", indent, line);
    note.add_fixit_insert_before(start, directive);
  }
  inform(&note, "make the update %<atomic%>");
}
