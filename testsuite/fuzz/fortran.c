// `fortran SEED <FILE` prints a Fortran program with one or two of its directives spoilt: a word is
// dropped, repeated, swapped or replaced, or the whole directive moves to another line.
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_LINES = 1000, MAX_WORDS = 200 };

static const char sentinel[] = "!$omp";
static const char *const strays[] = {"(",
                                     ")",
                                     "{",
                                     "}",
                                     ",",
                                     ":",
                                     "::",
                                     "%",
                                     "=",
                                     "-",
                                     "*",
                                     "/",
                                     "0",
                                     "1",
                                     "70",
                                     "i",
                                     "1.5",
                                     ".true.",
                                     "''",
                                     "n",
                                     "()",
                                     "2",
                                     "a",
                                     "x",
                                     "end",
                                     "to",
                                     "do",
                                     "nowait",
                                     "_",
                                     "1:2:",
                                     "iterator(k=1:2)",
                                     "apply(reverse)",
                                     "nowait(n)",
                                     "strict",
                                     "storage",
                                     "single",
                                     "target",
                                     "parallel:",
                                     "if(teams:n)",
                                     "default(none:scalar)",
                                     "delete,",
                                     "compare"};

static unsigned long long state;

static unsigned below(size_t limit) {
  state = state * 6364136223846793005ULL + 1442695040888963407ULL;
  return (state >> 33) % limit;
}

static int is_name_letter(char c) {
  return isalnum((unsigned char)c) || c == '_';
}

static unsigned split_words(const char *text, const char **words) {
  unsigned count = 0;
  while (*(text += strspn(text, " ")) && !strchr("!\n", *text) && count < MAX_WORDS - 1) {
    size_t length = 1;
    while (is_name_letter(text[0]) && is_name_letter(text[length]))
      length++;
    words[count++] = strndup(text, length);
    text += length;
  }
  return count;
}

static void print_spoilt(const char *directive) {
  const char *words[MAX_WORDS] = {""};
  unsigned count = split_words(directive + strlen(sentinel), words) ?: 1;
  unsigned at = below(count), other = below(count);
  const char *old = words[at];
  switch (below(6)) {
  case 0: words[at] = ""; break;
  case 1: count = at; break;
  case 2: words[count++] = old; break;
  case 3: words[at] = words[other], words[other] = old; break;
  case 4: words[at] = words[other]; break;
  default: words[at] = strays[below(sizeof strays / sizeof *strays)];
  }
  fputs(sentinel, stdout);
  for (unsigned i = 0; i < count; i++)
    printf(" %s", words[i]);
  putchar('\n');
}

int main(int argc, char **argv) {
  if (argc != 2)
    return fputs("usage: fortran SEED <FILE\n", stderr), 2;
  state = strtoull(argv[1], NULL, 10);
  static char *lines[MAX_LINES];
  unsigned count = 0, directives[MAX_LINES], directive_count = 0;
  for (size_t size = 0; count < MAX_LINES && getline(&lines[count], &size, stdin) > 0; size = 0)
    if (strstr(lines[count++], sentinel))
      directives[directive_count++] = count - 1;
  if (!directive_count)
    return puts("end"), 0;
  unsigned spoilt = directives[below(directive_count)], moved = directives[below(directive_count)];
  unsigned place = below(3) ? moved : below(count + 1);
  for (unsigned i = 0; i < count; i++) {
    if (i == place && moved != spoilt)
      fputs(lines[moved], stdout);
    if (i == spoilt)
      print_spoilt(strstr(lines[i], sentinel));
    else if (i != moved)
      fputs(lines[i], stdout);
  }
  return 0;
}
