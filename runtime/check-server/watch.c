// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// The device's memory. Each block has its pages to itself, between pages that always fault, and
// what it leaves of them holds poison. Blocks are closed before a region starts and opened by the
// faults that it takes, so finding what a region read and wrote costs nothing for the others.
#include <search.h>
#include <sys/mman.h>
#include <sys/queue.h>

#include "check-server/server.h"

// A NaN as a float or a double, a large integer, and a pointer that faults.
#define POISON_WORD UINT64_C(0x7ffadead7ffadead)

struct watched {
  struct extent pages, bytes;
  int protection;
  bool is_read, is_written; // Since the last region ended.
  bool is_listed;
  bool is_dirty; // A region may have changed it from the bytes that have this digest.
  uint64_t digest;
  LIST_ENTRY(watched) link;
};

pthread_mutex_t watch_lock = PTHREAD_MUTEX_INITIALIZER;
static void *blocks;
static LIST_HEAD(, watched) listed; // Those that are open, or have been used.
static unsigned regions_running;
// Since a region started, there has been another or a transfer. So a block that seems to have been
// read may only have been copied, or be between the two faults of a write.
static bool has_had_company;
static uint64_t closings;

static unsigned char poison_at(uintptr_t address) {
  return POISON_WORD >> address % sizeof(uint64_t) * CHAR_BIT & UCHAR_MAX;
}

static bool starts_word(uintptr_t at, uintptr_t end) {
  return at % sizeof(uint64_t) == 0 && end - at >= sizeof(uint64_t);
}

void poison(uintptr_t start, size_t size) {
  for (uintptr_t at = start, end = start + size; at < end;) {
    for (; starts_word(at, end); at += sizeof(uint64_t))
      *(uint64_t *)at = POISON_WORD;
    if (at < end) {
      *(unsigned char *)at = poison_at(at);
      at++;
    }
  }
}

// The first byte that is not poison, or 0.
static uintptr_t find_stray(uintptr_t at, uintptr_t end) {
  while (at < end) {
    if (starts_word(at, end) && *(uint64_t *)at == POISON_WORD)
      at += sizeof(uint64_t);
    else if (*(unsigned char *)at == poison_at(at))
      at++;
    else
      return at;
  }
  return 0;
}

static uint64_t digest_of(const struct watched *block) {
  uint64_t sum = 0;
  for (uintptr_t at = block->pages.start; at < block->pages.end; at += sizeof(uint64_t)) {
    uint64_t mixed = hash_address((void *)(*(uint64_t *)at ^ at));
    sum += hash_address((void *)(mixed ^ mixed >> 32));
  }
  return sum;
}

static void protect(struct extent pages, int protection) {
  if (mprotect((void *)pages.start, pages.end - pages.start, protection) != 0)
    fatal("the checking device could not get %zu bytes of memory: %m", pages.end - pages.start);
}

static void open_block(struct watched *block, int protection) {
  if (protection & ~block->protection)
    protect(block->pages, block->protection |= protection);
  if (!block->is_listed)
    LIST_INSERT_HEAD(&listed, block, link);
  block->is_listed = true;
}

static void close_blocks(void) {
  closings++;
  for (struct watched *block = LIST_FIRST(&listed); block; block = LIST_NEXT(block, link)) {
    if (block->protection != PROT_NONE)
      protect(block->pages, block->protection = PROT_NONE);
    block->is_listed = block->is_read;
    if (!block->is_listed)
      LIST_REMOVE(block, link);
  }
}

static struct watched *block_at(uintptr_t address) {
  return find_extent(&blocks, address, address + 1);
}

void provide(uintptr_t start, size_t size) {
  protect(pages_around(start, size), PROT_READ | PROT_WRITE);
  poison(start, size);
}

void watch_block(uintptr_t start, size_t size) {
  struct watched *block = allocate(sizeof *block, 1, "the checking device");
  *block = (struct watched){.pages = pages_around(start, size), .bytes = {start, start + size}};
  insert_extent(&blocks, &block->pages);
  open_block(block, PROT_READ | PROT_WRITE);
  poison(block->pages.start, block->pages.end - block->pages.start);
}

void release_block(uintptr_t start) {
  struct watched *block = block_at(start);
  (void)mmap((void *)block->pages.start, block->pages.end - block->pages.start, PROT_NONE,
             MAP_FIXED | MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (block->is_listed)
    LIST_REMOVE(block, link);
  tdelete(block, &blocks, compare_extents);
  free(block);
}

void open_for_transfer(uintptr_t start, size_t size, bool is_write) {
  struct watched *block = block_at(start);
  if (!block)
    return;
  open_block(block, is_write ? PROT_READ | PROT_WRITE : PROT_READ);
  block->is_read |= regions_running > 0; // They can now use it unseen.
  has_had_company |= regions_running > 0;
  if (size == block->bytes.end - block->bytes.start && !regions_running)
    block->is_dirty = false;
}

bool has_changed(uintptr_t start) {
  struct watched *block = block_at(start);
  open_block(block, PROT_READ);
  return block->is_dirty && digest_of(block) != block->digest;
}

void begin_watching(void) {
  has_had_company = regions_running++ > 0;
  close_blocks();
}

// An access is taken for a read, until it faults again.
bool admit(uintptr_t address) {
  static _Thread_local struct {
    uintptr_t address;
    uint64_t closings;
    unsigned repeats;
  } last;
  last.repeats = last.address == address && last.closings == closings ? last.repeats + 1 : 0;
  last.address = address;
  last.closings = closings;
  struct watched *block = block_at(address);
  if (!block || last.repeats > 1)
    return false;
  block->is_read = true;
  if (last.repeats && !block->is_dirty)
    block->digest = digest_of(block);
  if (last.repeats)
    block->is_written = block->is_dirty = true;
  open_block(block, last.repeats ? PROT_READ | PROT_WRITE : PROT_READ);
  return true;
}

static struct touch touch_of(struct watched *block) {
  struct touch touch = {block->bytes.start, 0, block->is_written, has_had_company};
  if (block->is_written) {
    open_block(block, PROT_READ);
    touch.stray = find_stray(block->bytes.end, block->pages.end);
    touch.stray = touch.stray ? touch.stray : find_stray(block->pages.start, block->bytes.start);
  }
  return touch;
}

struct touch *list_touches(bool is_over, size_t *count) {
  size_t most = 0;
  for (struct watched *block = LIST_FIRST(&listed); block; block = LIST_NEXT(block, link))
    most++;
  struct touch *touches = allocate_zeroed(most * sizeof *touches, 1, "the checking device");
  *count = 0;
  for (struct watched *block = LIST_FIRST(&listed); block; block = LIST_NEXT(block, link)) {
    if (block->is_read)
      touches[(*count)++] = touch_of(block);
    if (is_over)
      block->is_read = block->is_written = false;
  }
  if (is_over && --regions_running)
    close_blocks();
  return touches;
}

void forget_regions(void) {
  regions_running = 0;
}
