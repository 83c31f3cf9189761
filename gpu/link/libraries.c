// SPDX-License-Identifier: GPL-3.0-or-later
// The device's libraries, which are archives of PTX. Only the members that are needed are parsed.
#include <ar.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "link.h"

struct member {
  const char *text;
  size_t size;
  struct module *module;
};

struct offer {
  const char *name;
  struct member *member;
};

static void *offers;

static int by_name(const void *a, const void *b) {
  return strcmp(((const struct offer *)a)->name, ((const struct offer *)b)->name);
}

// The first library to define a name keeps it.
static void add_member(const char *text, size_t size) {
  static const char definition[] = " DEF: ", public[] = "// BEGIN GLOBAL ";
  struct member *member = zeroed(sizeof *member);
  *member = (struct member){text, size, NULL};
  const char *end = text + size;
  for (const char *at = text; (at = memmem(at, end - at, public, strlen(public))); at++) {
    const char *kind = strchr(at + strlen(public), ' '), *name = kind + strlen(definition);
    if (!starts_with(kind, definition))
      continue;
    struct offer *offer = zeroed(sizeof *offer);
    *offer = (struct offer){strndup(name, strcspn(name, " \r\n")), member};
    tsearch(offer, &offers, by_name);
  }
}

void add_library(const char *path) {
  size_t size;
  const char *bytes = read_file(path, &size);
  if (!starts_with(bytes, ARMAG))
    return add_member(bytes, size);
  for (size_t at = SARMAG; at + sizeof(struct ar_hdr) <= size;) {
    size_t length = strtoul(((const struct ar_hdr *)(bytes + at))->ar_size, NULL, 10);
    at += sizeof(struct ar_hdr);
    if (length > size - at)
      fail("the archive %s is cut short", path);
    add_member(bytes + at, length);
    at += length + length % 2;
  }
}

struct symbol *find_in_libraries(const char *name) {
  static unsigned modules;
  struct offer **found = tfind(&(struct offer){name, NULL}, &offers, by_name);
  if (!found)
    return NULL;
  struct member *member = (*found)->member;
  if (!member->module)
    member->module = read_module(strndup(member->text, member->size), ++modules);
  return find_symbol(member->module, name);
}
