// SPDX-License-Identifier: GPL-3.0-or-later
// Making, matching and dividing phrases.
#include "gcc/bridge.h"

#include "fortran-front/text.h"

static vec<void *> allocated;

void *allocate_for_text(size_t size) {
  return *allocated.safe_push(xcalloc(1, size));
}

void release_text(void) {
  while (!allocated.is_empty())
    free(allocated.pop());
}

phrase keep_letters(const vec<letter> &letters) {
  letter *copy = (letter *)allocate_for_text((letters.length() + 1) * sizeof(letter));
  for (unsigned i = 0; i < letters.length(); i++)
    copy[i] = letters[i];
  return {copy, copy + letters.length()};
}

static void add_string(vec<letter> *letters, const char *text) {
  for (; *text; text++)
    letters->safe_push({(unsigned char)*text, 0, false, NULL});
}

phrase compose(const char *format, ...) {
  auto_vec<letter, 128> letters;
  va_list arguments;
  va_start(arguments, format);
  for (; *format; format++) {
    if (*format != '%') {
      letters.safe_push({(unsigned char)*format, 0, false, NULL});
    } else if (*++format == 'p') {
      phrase p = va_arg(arguments, phrase);
      for (const letter *l = p.first; l != p.end; l++)
        letters.safe_push(*l);
    } else if (*format == 's') {
      add_string(&letters, va_arg(arguments, const char *));
    } else {
      char digits[16];
      snprintf(digits, sizeof digits, "%d", va_arg(arguments, int));
      add_string(&letters, digits);
    }
  }
  va_end(arguments);
  return keep_letters(letters);
}

phrase with_item(phrase list, phrase item) {
  return list.first ? compose("%p, %p", list, item) : item;
}

// 0 for what cannot be syntax.
static char syntax_of(const letter *l) {
  return l->is_quoted || l->value > SCHAR_MAX ? 0 : TOLOWER(l->value);
}

const char *spelling_of(phrase p) {
  auto_vec<char, 64> text;
  for (const letter *l = p.first; l != p.end; l++)
    if (l->value != ' ' && l->value != '"' && l->value != '\'')
      text.safe_push(TOLOWER(l->value));
  text.safe_push('\0');
  return IDENTIFIER_POINTER(get_identifier(text.address()));
}

static const letter *after_blanks(const letter *l, const letter *end) {
  while (l != end && syntax_of(l) == ' ')
    l++;
  return l;
}

phrase trimmed(phrase p) {
  p.first = after_blanks(p.first, p.end);
  while (p.end != p.first && syntax_of(p.end - 1) == ' ')
    p.end--;
  return p;
}

bool is_blank(phrase p) {
  return after_blanks(p.first, p.end) == p.end;
}

bool is_name_letter(const letter *l) {
  return ISIDNUM(syntax_of(l)) || syntax_of(l) == '$';
}

// ---- Taking ----

bool take(phrase *p, const char *words) {
  const letter *l = after_blanks(p->first, p->end);
  for (; *words; words++) {
    if (*words == ' ' || is_fixed_form())
      l = after_blanks(l, p->end);
    if (*words != ' ' && (l == p->end || syntax_of(l++) != *words))
      return false;
  }
  p->first = l;
  return true;
}

phrase take_name(phrase *p) {
  const letter *first = after_blanks(p->first, p->end), *l = first;
  if (l == p->end || !ISALPHA(syntax_of(l)))
    return {};
  while (l != p->end && is_name_letter(l))
    l++;
  p->first = l;
  return {first, l};
}

long take_number(phrase *p) {
  long number = -1;
  for (const letter *l = after_blanks(p->first, p->end); l != p->end && ISDIGIT(syntax_of(l));) {
    number = MIN(MAX(number, 0) * 10 + (syntax_of(l) - '0'), INT_MAX);
    p->first = ++l;
    if (is_fixed_form())
      l = after_blanks(l, p->end);
  }
  return number;
}

static int nesting_change(const letter *l) {
  char c = syntax_of(l);
  return (c == '(' || c == '[' || c == '{') - (c == ')' || c == ']' || c == '}');
}

phrase take_group(phrase *p, char opener) {
  const letter *first = after_blanks(p->first, p->end);
  if (first == p->end || syntax_of(first) != opener)
    return {};
  int depth = 0;
  for (const letter *l = first; l != p->end; l++) {
    if ((depth += nesting_change(l)) == 0) {
      p->first = l + 1;
      return {first + 1, l};
    }
  }
  return {};
}

// ---- Testing ----

bool starts_with(phrase p, const char *words) {
  return take(&p, words);
}

bool reads(phrase p, const char *words) {
  return take(&p, words) && is_blank(p);
}

bool reads_one_of(phrase p, std::initializer_list<const char *> choices) {
  for (const char *words : choices)
    if (reads(p, words))
      return true;
  return false;
}

bool is_one_of(const char *word, std::initializer_list<const char *> choices) {
  for (const char *choice : choices)
    if (strcmp(word, choice) == 0)
      return true;
  return false;
}

bool is_name(phrase p) {
  return take_name(&p).first && is_blank(p);
}

long number_in(phrase p) {
  long number = take_number(&p);
  return is_blank(p) ? number : -1;
}

// ---- Searching ----

const letter *find_separator(phrase p, char separator) {
  int depth = 0;
  for (const letter *l = p.first; l != p.end; depth += nesting_change(l++))
    if (depth == 0 && syntax_of(l) == separator)
      return l;
  return NULL;
}

void split_at(phrase p, char separator, vec<phrase> *items) {
  for (; const letter *found = find_separator(p, separator); p.first = found + 1)
    items->safe_push(trimmed({p.first, found}));
  items->safe_push(trimmed(p));
}

bool has_closed_brackets(phrase p) {
  int depth = 0;
  for (const letter *l = p.first; l != p.end; l++)
    depth += nesting_change(l);
  return depth == 0;
}

phrase find_word(phrase p, const char *word) {
  for (const letter *l = p.first; l != p.end;) {
    const letter *first = l;
    const char *rest = word;
    while (l != p.end && *rest && syntax_of(l) == *rest)
      l++, rest++;
    if (!*rest && (l == p.end || !is_name_letter(l)))
      return {first, l};
    while (l != p.end && is_name_letter(l))
      l++;
    l += l == first;
  }
  return {};
}

phrase find_variable_use(phrase p, phrase name) {
  for (phrase rest = p, use; (use = find_word(rest, spelling_of(name))).first;) {
    phrase before = trimmed({p.first, use.first});
    rest.first = use.end;
    if ((is_blank(before) || syntax_of(before.end - 1) != '%') &&
        (!starts_with(rest, "=") || starts_with(rest, "==")))
      return use;
  }
  return {};
}

phrase substituted(phrase text, phrase variable, phrase object) {
  phrase use = find_variable_use(text, variable);
  if (!use.first)
    return compose("%p", text);
  return compose("%p%p%p", phrase{text.first, use.first}, object,
                 substituted({use.end, text.end}, variable, object));
}
