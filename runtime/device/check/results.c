// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Finds regions whose results are thrown away.
//
// A region may write to an array on purpose and never want it back. So the blocks that one region
// wrote are judged together, once each has met its fate. They are reported only if no array among
// them was copied out, or was ever read by another region. For blocks mapped with `alloc`, which
// says that they are for the device alone, any other effect of the region is excuse enough.
#include "device/check/host.h"

enum { LARGEST_SCALAR = 16 };

struct loss {
  struct device_block block;
  struct loss *next;
};

struct outcome {
  struct origin region;
  size_t pending; // Blocks whose fate is not known.
  size_t touches; // Mappings that the region used.
  enum use { NO_USE, SOME_USE, ARRAY_USED } use;
  struct loss *losses;
};

// A mistake in a loop is reported once.
static bool is_first_report(struct origin region, struct origin item) {
  static struct origin(*reported)[2];
  static size_t count;
  for (size_t i = 0; i < count; i++)
    if (reported[i][0].code == region.code && reported[i][1].code == item.code &&
        reported[i][1].index == item.index)
      return false;
  reported = resize(reported, count + 1, sizeof *reported, "the checking device");
  reported[count][0] = region;
  reported[count++][1] = item;
  return true;
}

static void report_loss(const struct outcome *outcome, const struct device_block *block) {
  struct text mapped = place_of(block->origin), unmapped = place_of(block->unmapped_by);
  if (strcmp(mapped.chars, unmapped.chars) == 0)
    unmapped = text_of("without 'from'");
  else
    unmapped = text_of("and unmapped at %s", unmapped.chars);
  warn("%s: the target region's results in %s were never copied back (%s, mapped at %s %s)",
       place_of(outcome->region).chars, name_of_block(block).chars,
       bytes_text(block->bytes.end - block->bytes.start).chars, mapped.chars, unmapped.chars);
}

static void leave(struct outcome *outcome) {
  if (--outcome->pending)
    return;
  for (struct loss *loss = outcome->losses, *next; loss; loss = next) {
    if (outcome->use < (loss->block.is_scratch ? SOME_USE : ARRAY_USED) &&
        is_first_report(outcome->region, loss->block.origin))
      report_loss(outcome, &loss->block);
    next = loss->next;
    free(loss);
  }
  free(outcome);
}

static void settle(struct device_block *block, enum use use) {
  struct outcome *outcome = block->outcome;
  if (!outcome)
    return;
  outcome->use = MAX(outcome->use, use);
  block->outcome = NULL;
  leave(outcome);
}

void note_copy_from(struct device_block *block) {
  settle(block, block->bytes.end - block->bytes.start > LARGEST_SCALAR ? ARRAY_USED : SOME_USE);
}

void note_overwritten(struct device_block *block) {
  settle(block, NO_USE);
}

// The device does not see writes to variables and to packed blocks, nor which region made a write.
static enum use unseen_use(const struct launch *launch) {
  if (launch->has_company || has_unwatched_blocks())
    return ARRAY_USED;
  return launch->has_printed || declared_variables ? SOME_USE : NO_USE;
}

void note_touches(const struct launch *launch, const struct touch *touches, size_t count) {
  struct outcome *outcome = allocate(sizeof *outcome, 1, "the checking device");
  *outcome = (struct outcome){origin_in(launch->construct, 0), 1, .use = unseen_use(launch)};
  for (size_t i = 0; i < count; i++) {
    struct device_block *block = live_block(touches[i].block);
    if (!block)
      continue;
    outcome->touches += block->role != FOR_ARGUMENTS;
    block->is_working_storage |= block->outcome && !touches[i].is_written;
    settle(block, ARRAY_USED); // This region may have read them, even if it also wrote.
    if (touches[i].is_written) {
      block->outcome = outcome;
      outcome->pending++;
    }
  }
  leave(outcome);
}

// Setting a flag that the host should not see is the usual test for a device's separate memory.
static bool is_probe(const struct device_block *block) {
  unsigned flag = 0;
  size_t size = block->bytes.end - block->bytes.start;
  return block->outcome->touches == 1 && size <= sizeof flag &&
         read_device(&flag, block->bytes.start, size) && flag <= 1;
}

static bool has_changed(const struct device_block *block) {
  uintptr_t answer;
  return post((struct request){COMPARE, .address = block->bytes.start}, NULL, 0) &&
         receive(&answer, sizeof answer) && answer;
}

void note_freeing(struct device_block *block) {
  if (block->outcome && block->is_working_storage)
    return note_copy_from(block);
  if (block->outcome && block->role == FOR_MAPPING && block->outcome->use < ARRAY_USED &&
      has_changed(block) && !is_probe(block)) {
    struct loss *loss = allocate(sizeof *loss, 1, "the checking device");
    *loss = (struct loss){*block, block->outcome->losses};
    block->outcome->losses = loss;
  }
  settle(block, NO_USE);
}
