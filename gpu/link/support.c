// SPDX-License-Identifier: GPL-3.0-or-later
// Lists, strings, files and commands.
#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "link.h"

static struct list scratch_files;

void fail(const char *pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  fputs("omp-lite: error: ", stderr);
  vfprintf(stderr, pattern, arguments);
  fputc('\n', stderr);
  va_end(arguments);
  exit(EXIT_FAILURE);
}

static void *checked(void *memory) {
  if (!memory)
    fail("out of memory");
  return memory;
}

void *zeroed(size_t size) {
  return checked(calloc(1, size));
}

// It doubles whenever the count is a power of two.
void append(struct list *list, const void *item) {
  if ((list->count & (list->count - 1)) == 0)
    list->items = checked(reallocarray(list->items, 2 * list->count + 2, sizeof(void *)));
  list->items[list->count++] = (void *)item;
  list->items[list->count] = NULL;
}

char *format(const char *pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  char *text;
  int length = vasprintf(&text, pattern, arguments);
  va_end(arguments);
  return checked(length < 0 ? NULL : text);
}

bool starts_with(const char *text, const char *prefix) {
  return strncmp(text, prefix, strlen(prefix)) == 0;
}

char *replaced(const char *text, const char *old, const char *new) {
  const char *found = strstr(text, old);
  if (!found)
    return (char *)text;
  return format("%.*s%s%s", (int)(found - text), text, new,
                replaced(found + strlen(old), old, new));
}

char *read_file(const char *path, size_t *size) {
  FILE *file = fopen(path, "r");
  struct stat status;
  if (!file || fstat(fileno(file), &status) != 0)
    fail("cannot read %s: %s", path, strerror(errno));
  char *bytes = zeroed(status.st_size + 1);
  if (fread(bytes, 1, status.st_size, file) != (size_t)status.st_size)
    fail("cannot read %s: %s", path, strerror(errno));
  fclose(file);
  if (size)
    *size = status.st_size;
  return bytes;
}

static void delete_scratch_files(void) {
  FOR_EACH (char *, path, scratch_files)
    unlink(path);
}

char *scratch_file(const char *suffix) {
  char *path = format("%s/omp-lite-XXXXXX%s", getenv("TMPDIR") ?: P_tmpdir, suffix);
  int file = mkstemps(path, (int)strlen(suffix));
  if (file < 0)
    fail("cannot create %s: %s", path, strerror(errno));
  close(file);
  if (!scratch_files.count)
    atexit(delete_scratch_files);
  append(&scratch_files, path);
  return path;
}

bool succeeds(const struct list *command, const char *output, const char *errors) {
  char **words = (char **)command->items;
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  if (output)
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output, O_WRONLY | O_TRUNC, 0);
  if (errors)
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, errors, O_WRONLY | O_TRUNC, 0);
  pid_t child;
  int status, error = posix_spawnp(&child, words[0], &actions, NULL, words, environ);
  if (error || waitpid(child, &status, 0) < 0)
    fail("cannot run %s: %s", words[0], strerror(error ?: errno));
  if (WIFSIGNALED(status))
    fail("%s ended with the signal '%s'", words[0], strsignal(WTERMSIG(status)));
  return WEXITSTATUS(status) == 0;
}

void run(const struct list *command, const char *output) {
  if (!succeeds(command, output, NULL))
    exit(EXIT_FAILURE);
}
