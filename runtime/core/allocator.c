// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Allocators with traits. Every memory space is ordinary memory. A header before each block says
// where it came from, so freeing needs no handle.
#include "core/allocator.h"

#include <linux/mempolicy.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/mutex.h"
#include "base/parse.h"

// The numbers are those of omp.h.
enum { MANAGED_SPACE = 200, PINNED_ALLOCATOR = 200, MANAGED_ALLOCATOR, LAST_PREDEFINED = 201 };
enum { SYNC_HINT = 1, ALIGNMENT, ACCESS, POOL_SIZE, FALLBACK, FB_DATA, PINNED, PARTITION };
enum {
  CONTENDED = 3,
  UNCONTENDED,
  SERIALIZED,
  PRIVATE,
  ALL,
  THREAD,
  PTEAM,
  CGROUP,
  DEFAULT_MEM_FB,
  NULL_FB,
  ABORT_FB,
  ALLOCATOR_FB,
  ENVIRONMENT,
  NEAREST,
  BLOCKED,
  INTERLEAVED,
};
#define TRAIT_DEFAULT UINTPTR_MAX

static const struct keyword predefined[] = {{"omp_default_mem_alloc", 1},
                                            {"omp_large_cap_mem_alloc", 2},
                                            {"omp_const_mem_alloc", 3},
                                            {"omp_high_bw_mem_alloc", 4},
                                            {"omp_low_lat_mem_alloc", 5},
                                            {"omp_cgroup_mem_alloc", 6},
                                            {"omp_pteam_mem_alloc", 7},
                                            {"omp_thread_mem_alloc", 8},
                                            {"ompx_gnu_pinned_mem_alloc", PINNED_ALLOCATOR},
                                            {"ompx_gnu_managed_mem_alloc", MANAGED_ALLOCATOR},
                                            {NULL, 0}};
static const struct keyword spaces[] = {{"omp_default_mem_space", 0},
                                        {"omp_large_cap_mem_space", 1},
                                        {"omp_const_mem_space", 2},
                                        {"omp_high_bw_mem_space", 3},
                                        {"omp_low_lat_mem_space", 4},
                                        {"ompx_gnu_managed_mem_space", MANAGED_SPACE},
                                        {NULL, 0}};
static const struct keyword keys[] = {{"sync_hint", SYNC_HINT}, {"alignment", ALIGNMENT},
                                      {"access", ACCESS},       {"pool_size", POOL_SIZE},
                                      {"fallback", FALLBACK},   {"pinned", PINNED},
                                      {"partition", PARTITION}, {NULL, 0}};
static const struct keyword values[] = {{"false", 0},
                                        {"true", 1},
                                        {"contended", CONTENDED},
                                        {"uncontended", UNCONTENDED},
                                        {"serialized", SERIALIZED},
                                        {"private", PRIVATE},
                                        {"all", ALL},
                                        {"thread", THREAD},
                                        {"pteam", PTEAM},
                                        {"cgroup", CGROUP},
                                        {"default_mem_fb", DEFAULT_MEM_FB},
                                        {"null_fb", NULL_FB},
                                        {"abort_fb", ABORT_FB},
                                        {"environment", ENVIRONMENT},
                                        {"nearest", NEAREST},
                                        {"blocked", BLOCKED},
                                        {"interleaved", INTERLEAVED},
                                        {NULL, 0}};

static const struct {
  uintptr_t least, most, standard;
} trait_ranges[] = {
    [SYNC_HINT] = {CONTENDED, PRIVATE, CONTENDED},
    [ALIGNMENT] = {1, SIZE_MAX / 2, 1},
    [ACCESS] = {ALL, CGROUP, ALL},
    [POOL_SIZE] = {1, SIZE_MAX, SIZE_MAX},
    [FALLBACK] = {DEFAULT_MEM_FB, ALLOCATOR_FB, DEFAULT_MEM_FB},
    [FB_DATA] = {0, UINTPTR_MAX, NULL_ALLOCATOR},
    [PINNED] = {0, 1, 0},
    [PARTITION] = {ENVIRONMENT, INTERLEAVED, ENVIRONMENT},
};

struct allocator {
  uintptr_t space;
  uintptr_t traits[PARTITION + 1];
  atomic_size_t used;
};

struct header {
  void *start;
  size_t size; // As the user asked.
  size_t span; // From `start`, with this header and any padding.
  uintptr_t handle;
};

static struct allocator *custom(uintptr_t handle) {
  return handle > LAST_PREDEFINED ? (struct allocator *)handle : NULL;
}

// NULL for an allocator that is just malloc.
static struct allocator *allocator_of(uintptr_t handle) {
  static struct allocator pinned = {
      .traits = {[ALIGNMENT] = 1, [POOL_SIZE] = SIZE_MAX, [FALLBACK] = NULL_FB, [PINNED] = true}};
  return handle == PINNED_ALLOCATOR ? &pinned : custom(handle);
}

uintptr_t allocator_create(uintptr_t space, int count, const struct trait *traits) {
  struct allocator draft = {.space = space};
  for (int key = SYNC_HINT; key <= PARTITION; key++)
    draft.traits[key] = trait_ranges[key].standard;
  for (int i = 0; i < count; i++) {
    int key = traits[i].key;
    if (key < SYNC_HINT || key > PARTITION)
      return NULL_ALLOCATOR;
    uintptr_t value =
        traits[i].value == TRAIT_DEFAULT ? trait_ranges[key].standard : traits[i].value;
    if (value < trait_ranges[key].least || value > trait_ranges[key].most)
      return NULL_ALLOCATOR;
    draft.traits[key] = value;
  }
  if (space > INT_MAX || !keyword_name(spaces, space) ||
      __builtin_popcountl(draft.traits[ALIGNMENT]) != 1)
    return NULL_ALLOCATOR;
  return (uintptr_t)memcpy(allocate(sizeof draft, 1, "an allocator"), &draft, sizeof draft);
}

void allocator_destroy(uintptr_t handle) {
  free(custom(handle));
}

// Interleaving works on whole pages. It repays a mapping from the size at which malloc makes one.
static bool needs_own_pages(const struct allocator *allocator, size_t span) {
  enum { INTERLEAVED_LEAST = 128 << 10 };
  return allocator && (allocator->traits[PINNED] ||
                       (allocator->traits[PARTITION] == INTERLEAVED && span >= INTERLEAVED_LEAST));
}

// Over all the nodes that the thread may use. It fails harmlessly where there is no NUMA.
static void interleave(void *start, size_t span) {
  enum { MAX_NODES = 1024 }; // The most that Linux can be configured for.
  unsigned long nodes[MAX_NODES / LONG_WIDTH];
  unsigned long bits = MAX_NODES + 1; // Both calls count one too many.
  if (syscall(SYS_get_mempolicy, NULL, nodes, bits, NULL, (unsigned long)MPOL_F_MEMS_ALLOWED) == 0)
    syscall(SYS_mbind, start, span, MPOL_INTERLEAVE, nodes, bits, 0U);
}

static void *map_pages(const struct allocator *allocator, size_t span) {
  void *start = mmap(NULL, span, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start == MAP_FAILED)
    return NULL;
  if (allocator->traits[PARTITION] == INTERLEAVED)
    interleave(start, span);
  if (allocator->traits[PINNED] && mlock(start, span) != 0) {
    munmap(start, span);
    return NULL;
  }
  return start;
}

// Only a few megabytes can be locked, so small pinned blocks share pages, and are kept for reuse.
enum { GRAIN = 64, SHARED_MOST = 1024, SHARED_BATCH = 16 << 10 };

static struct {
  struct mutex mutex;
  void *free[SHARED_MOST / GRAIN]; // A list for each size, linked through the blocks' first words.
} shared;

static bool shares_pages(size_t span) {
  return span <= SHARED_MOST;
}

static void push_shared(void *block, size_t span) {
  void **list = &shared.free[(span - 1) / GRAIN];
  *(void **)block = *list;
  *list = block;
}

static void *get_pages(const struct allocator *allocator, size_t span) {
  if (!shares_pages(span))
    return map_pages(allocator, span);
  span = align_up(span, GRAIN);
  void **list = &shared.free[(span - 1) / GRAIN];
  mutex_lock(&shared.mutex);
  char *batch = *list ? NULL : map_pages(allocator, SHARED_BATCH);
  for (size_t at = 0; batch && at + span <= SHARED_BATCH; at += span)
    push_shared(batch + at, span);
  void **block = *list;
  if (block)
    *list = *block;
  mutex_unlock(&shared.mutex);
  return block;
}

static void put_pages(void *start, size_t span) {
  if (!shares_pages(span)) {
    munmap(start, span);
    return;
  }
  mutex_lock(&shared.mutex);
  push_shared(start, span);
  mutex_unlock(&shared.mutex);
}

static bool has_pool(const struct allocator *allocator) {
  return allocator && allocator->traits[POOL_SIZE] != SIZE_MAX;
}

// `leaving` bytes of the pool are about to be given back, and so count as free.
static bool reserve(struct allocator *allocator, size_t span, size_t leaving) {
  size_t used = load_relaxed(&allocator->used), limit = allocator->traits[POOL_SIZE];
  do
    if (span > limit || used - leaving > limit - span)
      return false;
  while (!atomic_compare_exchange_weak(&allocator->used, &used, used + span));
  return true;
}

struct request {
  size_t alignment, size;
  bool zeroed;
  struct header *old; // The block that this is to replace, or NULL.
};

// Fresh pages are left untouched: they cost nothing until used, and land near their first user.
static void *get_span(const struct allocator *allocator, size_t span, bool zeroed) {
  if (!needs_own_pages(allocator, span))
    return zeroed ? calloc(span, 1) : malloc(span);
  void *start = get_pages(allocator, span);
  return start && zeroed && shares_pages(span) ? memset(start, 0, span) : start;
}

static bool is_mapping(const struct allocator *allocator, size_t span) {
  return needs_own_pages(allocator, span) && !shares_pages(span);
}

// Whether a block can grow or shrink into one of `span` bytes from `allocator`.
static bool can_adapt(const struct header *old, const struct allocator *allocator, size_t span) {
  const struct allocator *source = allocator_of(old->handle);
  if (!needs_own_pages(source, old->span) && !needs_own_pages(allocator, span))
    return true;
  return is_mapping(source, old->span) && is_mapping(allocator, span) &&
         source->traits[PINNED] == allocator->traits[PINNED] &&
         source->traits[PARTITION] == allocator->traits[PARTITION];
}

// A mapping keeps its lock and its policy as it grows.
static void *adapt_span(const struct allocator *allocator, const struct header *old, size_t span) {
  if (!needs_own_pages(allocator, span))
    return realloc(old->start, span);
  void *start = mremap(old->start, old->span, span, MREMAP_MAYMOVE);
  return start == MAP_FAILED ? NULL : start;
}

static void give_back_to_pool(uintptr_t handle, size_t span) {
  if (has_pool(allocator_of(handle)))
    atomic_fetch_sub(&allocator_of(handle)->used, span);
}

static struct header *block_in(char *start, size_t alignment) {
  return (struct header *)align_up((uintptr_t)start + sizeof(struct header), alignment);
}

// Returns the start of a span that has taken the old block's place and its contents, or NULL.
static char *replace(const struct allocator *allocator, size_t span, struct request request) {
  struct header old = *request.old;
  char *contents = (char *)(request.old + 1);
  size_t offset = contents - (char *)old.start, kept = MIN(old.size, request.size);
  bool adapts = offset + kept <= span && can_adapt(&old, allocator, span);
  char *start = adapts ? adapt_span(allocator, &old, span) : get_span(allocator, span, false);
  if (!start)
    return NULL;
  char *to = (char *)block_in(start, request.alignment), *from = adapts ? start + offset : contents;
  if (to != from)
    memmove(to, from, kept);
  if (adapts)
    give_back_to_pool(old.handle, old.span);
  else
    allocator_put(contents);
  return start;
}

static void *try_allocator(uintptr_t handle, struct request request) {
  struct allocator *allocator = allocator_of(handle);
  size_t span, padding = MAX(request.alignment, _Alignof(max_align_t)) - _Alignof(max_align_t);
  size_t leaving = request.old && request.old->handle == handle ? request.old->span : 0;
  if (__builtin_add_overflow(request.size, sizeof(struct header) + padding, &span) ||
      (has_pool(allocator) && !reserve(allocator, span, leaving)))
    return NULL;
  char *start =
      request.old ? replace(allocator, span, request) : get_span(allocator, span, request.zeroed);
  if (!start) {
    give_back_to_pool(handle, span);
    return NULL;
  }
  struct header *block = block_in(start, request.alignment);
  block[-1] = (struct header){start, request.size, span, handle};
  return block;
}

static void *get(uintptr_t handle, struct request request) {
  while (request.size) {
    struct allocator *allocator = allocator_of(handle);
    request.alignment = MAX(request.alignment, allocator ? allocator->traits[ALIGNMENT] : 1);
    void *memory = try_allocator(handle, request);
    if (memory || !allocator || allocator->traits[FALLBACK] == NULL_FB)
      return memory;
    if (allocator->traits[FALLBACK] == ABORT_FB)
      fatal("out of memory: could not allocate %zu bytes from an allocator with abort_fb",
            request.size);
    handle = allocator->traits[FALLBACK] == ALLOCATOR_FB ? allocator->traits[FB_DATA]
                                                         : DEFAULT_ALLOCATOR;
  }
  return NULL;
}

void *allocator_get(uintptr_t handle, size_t alignment, size_t size) {
  return get(handle, (struct request){alignment, size, .zeroed = false});
}

void *allocator_get_zeroed(uintptr_t handle, size_t alignment, size_t size) {
  return get(handle, (struct request){alignment, size, .zeroed = true});
}

void *allocator_resize(uintptr_t handle, void *memory, size_t size) {
  struct header *old = (struct header *)memory - 1;
  if (size)
    return get(handle ? handle : old->handle, (struct request){1, size, .old = old});
  allocator_put(memory);
  return NULL;
}

void allocator_put(void *memory) {
  if (!memory)
    return;
  struct header header = ((struct header *)memory)[-1];
  struct allocator *allocator = allocator_of(header.handle);
  give_back_to_pool(header.handle, header.span);
  if (needs_own_pages(allocator, header.span))
    put_pages(header.start, header.span);
  else
    free(header.start);
}

static bool is_size(int key) {
  return key == ALIGNMENT || key == POOL_SIZE;
}

static bool parse_trait(const char **text, struct trait *trait) {
  int word;
  if (!parse_keyword(text, keys, &trait->key) || !parse_char(text, '='))
    return false;
  if (is_size(trait->key))
    return parse_size(text, 1, 1024, &trait->value);
  if (!parse_keyword(text, values, &word))
    return false;
  trait->value = word;
  return true;
}

bool allocator_parse(const char **text, uintptr_t *handle) {
  int number, count = 0;
  if (parse_keyword(text, predefined, &number)) {
    *handle = number;
    return true;
  }
  if (!parse_keyword(text, spaces, &number))
    return false;
  if (parse_end(text)) { // With no traits, it is the space's own allocator, which is one higher.
    *handle = number + 1;
    return true;
  }
  struct trait traits[PARTITION];
  for (char separator = ':'; count < PARTITION && parse_char(text, separator); separator = ',')
    if (!parse_trait(text, &traits[count++]))
      return false;
  *handle = parse_end(text) ? allocator_create(number, count, traits) : NULL_ALLOCATOR;
  return *handle != NULL_ALLOCATOR;
}

void allocator_print(uintptr_t handle, FILE *out) {
  const struct allocator *allocator = custom(handle);
  fputs(allocator ? keyword_name(spaces, allocator->space) : keyword_name(predefined, handle), out);
  char separator = ':';
  for (const struct keyword *key = keys; allocator && key->name; key++) {
    uintptr_t value = allocator->traits[key->value];
    if (value == trait_ranges[key->value].standard)
      continue;
    fprintf(out, "%c%s=", separator, key->name);
    if (is_size(key->value))
      fprintf(out, "%zu", value);
    else
      fputs(keyword_name(values, value), out);
    separator = ',';
  }
}
