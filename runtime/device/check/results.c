// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Finds results that are thrown away.
//
// A region may write to an array on purpose and never want it back. So a block that is freed with
// changes is reported in two cases only. One is that the marks of map_names.h show it to hold
// results. The other is that nothing at all came of the computation that changed it. A computation
// is a region, with the regions that ran at the same time and those that use what any of them
// wrote.
#include "device/check/host.h"

struct loss {
  struct device_block block;
  struct loss *next;
};

// Whether anything came of a computation. Running regions and written blocks hold it, and it is
// judged when none does.
struct outcome {
  size_t holders;
  struct outcome *merged_into; // It is one of that outcome's holders.
  bool is_used;                // The host has had something from it.
  struct loss *losses;
};

static bool has_fetched_variable;

bool is_first_report(struct origin region, struct origin item) {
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

static void report_loss(const struct device_block *block) {
  if (!is_first_report(block->results.writer, block->origin))
    return;
  struct text mapped = location_of(block->origin), unmapped = location_of(block->unmapped_by);
  if (strcmp(mapped.chars, unmapped.chars) == 0)
    unmapped = text_of("without '%s'", block->origin.is_openacc ? "copyout" : "from");
  else
    unmapped = text_of("and unmapped at %s", unmapped.chars);
  warn("%s: the %s's results in %s were never copied back (%s, mapped at %s %s)",
       location_of(block->results.writer).chars, region_noun(block->results.writer),
       name_of_block(block).chars, bytes_text(block->bytes.end - block->bytes.start).chars,
       mapped.chars, unmapped.chars);
}

// ---- Outcomes ----

static bool differs_from_host(const struct declared *variable) {
  char bytes[1 << 14];
  for (size_t at = 0; at < variable->size; at += sizeof bytes) {
    size_t size = MIN(variable->size - at, sizeof bytes);
    if (!read_device(bytes, variable->device + at, size) ||
        memcmp(bytes, (char *)variable->host + at, size) != 0)
      return true;
  }
  return false;
}

// The device does not see which regions write to its variables.
static bool variables_may_hold_results(void) {
  for (const struct declared *v = declared_variables; v && !has_fetched_variable; v = v->next)
    if (differs_from_host(v))
      return true;
  return has_fetched_variable;
}

static void leave(struct outcome *outcome) {
  for (struct outcome *whole; outcome && --outcome->holders == 0; outcome = whole) {
    whole = outcome->merged_into;
    bool is_wasted = outcome->losses && !outcome->is_used && !variables_may_hold_results();
    for (struct loss *loss; (loss = outcome->losses); free(loss)) {
      outcome->losses = loss->next;
      if (is_wasted)
        report_loss(&loss->block);
    }
    free(outcome);
  }
}

// Moves the holder on to what its outcome has been merged into.
static struct outcome *whole_of(struct outcome **holder) {
  for (struct outcome *part; (part = *holder)->merged_into; leave(part)) {
    *holder = part->merged_into;
    (*holder)->holders++;
  }
  return *holder;
}

static void merge(struct outcome *part, struct outcome *whole) {
  if (part == whole)
    return;
  part->merged_into = whole;
  whole->holders++;
  whole->is_used |= part->is_used;
  for (struct loss *loss; (loss = part->losses); whole->losses = loss) {
    part->losses = loss->next;
    loss->next = whole->losses;
  }
}

// ---- Regions ----

// The device cannot tell which running region made an access, so they share one outcome.
void note_start(struct launch *launch) {
  launch->outcome = launches ? whole_of(&launches->outcome)
                             : allocate_zeroed(sizeof *launch->outcome, 1, "the checking device");
  launch->outcome->holders++;
}

// Takes in the marks of the running regions' entries for a block. Returns one of them, or else
// the whole of `finished`.
static struct origin read_marks(struct device_block *block, const struct launch *finished) {
  struct origin user = origin_in(finished->construct, WHOLE_CONSTRUCT);
  block->results.is_awaited = false;
  for (const struct launch *launch = launches; launch; launch = launch->next)
    for (size_t i = 0; i < launch->construct->count; i++)
      if (holds(block->bytes, (uintptr_t)launch->translated[i])) {
        user = origin_in(launch->construct, i);
        enum result_mark mark = mark_of(user);
        block->results.is_awaited |= mark == MARK_READ_BY_HOST;
        block->results.may_be_input |= mark != MARK_ONLY_ASSIGNED;
      }
  block->results.may_be_input |= user.index == WHOLE_CONSTRUCT;
  return user;
}

void note_touches(struct launch *launch, const struct touch *touches, size_t count) {
  whole_of(&launch->outcome)->is_used |= launch->has_printed || has_unwatched_blocks();
  for (size_t i = 0; i < count; i++) {
    struct device_block *block = live_block(touches[i].block);
    if (!block || block->role == FOR_ARGUMENTS)
      continue;
    struct results *results = &block->results;
    struct origin user = read_marks(block, launch);
    if (touches[i].is_written || !touches[i].is_doubtful)
      note_use(block, user, touches[i].is_written);
    results->is_consumed = !touches[i].is_written;
    if (results->outcome) {
      merge(whole_of(&launch->outcome), whole_of(&results->outcome));
    } else if (touches[i].is_written) {
      results->outcome = whole_of(&launch->outcome);
      results->outcome->holders++;
    }
    if (touches[i].is_written) {
      results->writer = user;
      results->is_alone = count <= 2; // The other is the region's arguments.
    }
  }
  leave(launch->outcome);
}

// ---- What becomes of a block ----

void note_overwritten(struct device_block *block) {
  leave(block->results.outcome);
  block->results.outcome = NULL;
}

void note_copy_from(struct device_block *block) {
  has_fetched_variable |= !block;
  if (!block || !block->results.outcome)
    return;
  whole_of(&block->results.outcome)->is_used = block->results.was_fetched = true;
  note_overwritten(block);
}

static bool is_marked(const struct results *results) {
  return !results->was_fetched && (results->is_awaited || !results->may_be_input);
}

bool has_unused_results(struct device_block *block) {
  struct results *results = &block->results;
  return results->outcome && block->role == FOR_MAPPING &&
         (is_marked(results) || !(results->is_consumed || whole_of(&results->outcome)->is_used));
}

// Setting a flag that the host should not see is the usual test for a device's separate memory.
static bool is_flag(const struct device_block *block) {
  unsigned flag = 0;
  size_t size = block->bytes.end - block->bytes.start;
  return size <= sizeof flag && read_device(&flag, block->bytes.start, size) && flag <= 1;
}

static bool has_changed(const struct device_block *block) {
  uintptr_t answer;
  return post((struct request){COMPARE, .address = block->bytes.start}, NULL, 0) &&
         receive(&answer, sizeof answer) && answer;
}

static void note_loss(struct device_block *block) {
  bool may_be_test = is_flag(block);
  if (may_be_test && block->results.is_alone)
    return;
  if (!may_be_test && is_marked(&block->results))
    return report_loss(block);
  struct outcome *outcome = whole_of(&block->results.outcome);
  struct loss *loss = allocate(sizeof *loss, 1, "the checking device");
  *loss = (struct loss){*block, outcome->losses};
  outcome->losses = loss;
}

void note_freeing(struct device_block *block) {
  if (has_unused_results(block) && has_changed(block))
    note_loss(block);
  note_overwritten(block);
}
