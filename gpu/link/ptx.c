// SPDX-License-Identifier: GPL-3.0-or-later
// Reads PTX as GCC writes it: a comment announces each declaration and definition, and a line has
// one statement. Only a user's inline assembly may differ, and that is passed on as it is.
#include <ctype.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "link.h"

#define BLANKS " \t\r"
#define MARK "/* omp-lite: "

static int by_name(const void *a, const void *b) {
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

struct symbol *find_symbol(const struct module *module, const char *name) {
  struct symbol **found = tfind(&name, &module->symbols, by_name);
  return found ? *found : NULL;
}

// ---- Modules ----

// Returns the next line that says something, without its comment, or null.
static char *next_line(char **text) {
  for (char *line; (line = strsep(text, "\n"));) {
    line += strspn(line, BLANKS);
    if (starts_with(line, "// BEGIN ") || starts_with(line, "//:") || starts_with(line, ".file") ||
        strstr(line, "APP") == line + 4 || strstr(line, "NO_APP") == line + 4)
      return line;
    char *end = strstr(line, "//") ?: strchr(line, '\0');
    while (end > line && strchr(BLANKS, end[-1]))
      end--;
    *end = '\0';
    if (*line)
      return line;
  }
  return NULL;
}

static char *needed_line(char **text) {
  char *line = next_line(text);
  if (!line)
    fail("the offload compiler's output ends in the middle of a definition");
  return line;
}

static void read_body(struct module *module, char **text, struct list *lines) {
  for (int depth = 1;;) {
    char *line = needed_line(text);
    if (starts_with(line, ".file")) {
      append(&module->files, line);
      continue;
    }
    for (const char *c = line; *c; c++)
      depth += (*c == '{') - (*c == '}');
    if (depth == 0)
      return;
    // Each module numbers its files in its own way, so only the program's lines are kept.
    if (module->number == 0 || !starts_with(line, ".loc "))
      append(lines, line);
  }
}

// Reads up to a semicolon, or to the brace that opens a function's body.
static char *read_head(char **text, bool is_function) {
  char *head;
  size_t size;
  FILE *out = open_memstream(&head, &size);
  for (bool is_whole = false; !is_whole;) {
    char *line = needed_line(text), *last = strchr(line, '\0') - 1;
    is_whole = *last == ';' || (is_function && *last == '{');
    fprintf(out, "%.*s", (int)(last - line) + !is_whole, line);
  }
  fclose(out);
  return head;
}

// `comment` is such as "// BEGIN GLOBAL FUNCTION DEF: name".
static void read_symbol(struct module *module, char *comment, char **text) {
  struct symbol *symbol = zeroed(sizeof *symbol);
  char *colon = strchr(comment, ':');
  *colon = '\0';
  symbol->name = symbol->linked_name = strtok(colon + 1, BLANKS);
  symbol->module = module;
  symbol->is_public = strstr(comment, "GLOBAL");
  symbol->is_function = strstr(comment, "FUNCTION");
  symbol->is_defined = strstr(comment, "DEF");
  symbol->head = read_head(text, symbol->is_function);
  if (starts_with(symbol->head, ".alias"))
    symbol->alias_of = strtok(strchr(symbol->head, ',') + 1, BLANKS);
  else if (symbol->is_function && symbol->is_defined)
    read_body(module, text, &symbol->lines);
  struct symbol **known = tsearch(symbol, &module->symbols, by_name);
  if (symbol->is_defined)
    *known = symbol;
}

static void read_table_row(struct module *module, char *row) {
  struct list *table = starts_with(row, "//:FUNC_MAP")  ? &module->regions
                       : starts_with(row, "//:VAR_MAP") ? &module->variables
                                                        : NULL;
  if (table)
    append(table, strtok(strchr(row, '"'), "\""));
  else
    module->has_other_tables = true;
}

struct module *read_module(char *text, unsigned number) {
  struct module *module = zeroed(sizeof *module);
  module->number = number;
  for (char *line; (line = next_line(&text));) {
    if (starts_with(line, "// BEGIN ") && strchr(line, ':')) {
      read_symbol(module, line, &text);
    } else if (starts_with(line, "//:")) {
      read_table_row(module, line);
    } else if (starts_with(line, ".file")) {
      append(&module->files, line);
    } else if (starts_with(line, ".version")) {
      module->version = (unsigned)(10 * strtod(line + strlen(".version"), NULL) + 0.5);
    } else if (starts_with(line, ".target")) {
      module->architecture = strtoul(strchr(line, '_') + 1, NULL, 10);
    } else if (strcmp(line, "{") == 0) { // GCC's own entry to a region, with a warp for a thread.
      struct list unused = {0};
      read_body(module, &text, &unused);
    }
  }
  return module;
}

const char *find_mark(const struct symbol *function, const char *kind) {
  FOR_EACH (const char *, line, function->lines)
    if (starts_with(line, MARK) && starts_with(line + strlen(MARK), kind))
      return line + strlen(MARK) + strlen(kind);
  return NULL;
}

// ---- Statements ----

bool read_instruction(const char *line, struct instruction *instruction) {
  const char *end = strchr(line, ';');
  if (!(isalpha(*line) || *line == '@') || !end || end[1])
    return false;
  char *rest = format("%.*s", (int)(end - line), line);
  *instruction = (struct instruction){0};
  if (*rest == '@')
    instruction->predicate = strtok_r(rest + 1, BLANKS, &rest);
  instruction->opcode = strtok_r(rest, BLANKS, &rest);
  rest = replaced(replaced(rest, " ", ""), "\t", "");
  for (char *operand; instruction->count < 4 && (operand = strtok_r(rest, ",", &rest));)
    instruction->operands[instruction->count++] = operand;
  return true;
}

bool read_address(const char *operand, const char **base, long *offset) {
  if (!operand || *operand != '[')
    return false;
  size_t length = strcspn(++operand, "+]");
  *base = format("%.*s", (int)length, operand);
  *offset = operand[length] == '+' ? strtol(operand + length + 1, NULL, 0) : 0;
  return true;
}

static bool is_name_character(char c) {
  return isalnum(c) || c == '_' || c == '$';
}

// Some opcodes are also the names of functions, such as `exit` and `abs`.
static bool is_opcode(const char *text, const char *word, const char *end) {
  const char *first = word;
  while (first > text && first[-1] != '\n')
    first--;
  if (*first == '@')
    first += strcspn(first, " \t");
  return *end == '.' || word == first + strspn(first, " \t");
}

const char *next_name(const char *text, const char *from, size_t *length) {
  while (*from && !starts_with(from, "/*") && !starts_with(from, "//")) {
    const char *end = from + 1;
    if (is_name_character(*from) || *from == '%' || *from == '.')
      while (is_name_character(*end))
        end++;
    if (is_name_character(*from) && !isdigit(*from) && !is_opcode(text, from, end)) {
      *length = end - from;
      return from;
    }
    from = end;
  }
  return NULL;
}
