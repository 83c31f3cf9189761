// A table from names to things. A later entry hides an earlier one until it is forgotten.
#pragma once

#include "ptx/lexer.h"

struct name {
  struct text text;
  void *meaning;
  // In the same bucket; counted from 1.
  uint32_t previous;
};

struct names {
  LIST(struct name) entries;
  uint32_t buckets[1024];
};

void add_name(struct names *, struct text, void *meaning);
void *find_name(const struct names *, struct text);
// Forgets all but the first `count` entries.
void forget_names(struct names *, size_t count);
