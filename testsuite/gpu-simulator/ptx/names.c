#include "ptx/names.h"

static size_t bucket_of(const struct names *names, struct text text) {
  uint32_t hash = 0;
  for (int i = 0; i < text.length; i++)
    hash = hash * 37 + text.start[i];
  return hash % COUNT(names->buckets);
}

void add_name(struct names *names, struct text text, void *meaning) {
  uint32_t *bucket = &names->buckets[bucket_of(names, text)];
  APPEND(names->entries, (struct name){text, meaning, *bucket});
  *bucket = names->entries.count;
}

void *find_name(const struct names *names, struct text text) {
  for (uint32_t at = names->buckets[bucket_of(names, text)]; at;) {
    const struct name *name = &names->entries.items[at - 1];
    if (same_text(name->text, text))
      return name->meaning;
    at = name->previous;
  }
  return NULL;
}

void forget_names(struct names *names, size_t count) {
  while (names->entries.count > count) {
    const struct name *name = &names->entries.items[--names->entries.count];
    names->buckets[bucket_of(names, name->text)] = name->previous;
  }
}
