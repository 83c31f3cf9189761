// Two things that follow from a function's flow graph: the ranks that make lanes reconverge, and
// the registers that it might read before it writes them.
#include "decode/decoder.h"

struct basic_block {
  struct instruction *first, *end;
  struct basic_block *successors[2];
  // For the search for loops, which sees only the blocks of one `region`.
  uint32_t region, number, lowest;
  bool on_stack;
  // Sets of rows: those that it reads first, or that are read after it; and those that it writes.
  uint64_t *live, *written;
};

typedef LIST(struct basic_block *) block_list;

struct graph {
  LIST(struct basic_block) blocks;
  block_list stack;
  uint32_t regions, numbers, next_rank;
};

static void find_blocks(struct graph *graph, struct code *code) {
  struct instruction *all = code->instructions.items;
  size_t count = code->instructions.count;
  // First whether each instruction starts a block, then the number of its block.
  uint32_t *starts = allocate((count + 1) * sizeof *starts);
  for (size_t i = 0; i < count; i++) {
    starts[i + 1] |= all[i].flow != FALLS_THROUGH;
    if (all[i].flow == BRANCHES)
      starts[i + all[i].distance] = true;
  }
  for (size_t i = 0; i < count; i++) {
    if (!i || starts[i])
      APPEND(graph->blocks, (struct basic_block){.first = &all[i]});
    starts[i] = graph->blocks.count - 1;
    graph->blocks.items[starts[i]].end = &all[i + 1];
  }
  FOR_EACH (block, graph->blocks) {
    const struct instruction *last = block->end - 1;
    if (last->flow == BRANCHES)
      block->successors[0] = &graph->blocks.items[starts[last - all + last->distance]];
    if (last->flow == FALLS_THROUGH || last->guard)
      block->successors[1] = block + 1;
  }
  free(starts);
}

static void rank_block(struct graph *graph, struct basic_block *block) {
  for (struct instruction *in = block->end; in-- != block->first;)
    in->rank = graph->next_rank--;
}

static void rank_from(struct graph *, struct basic_block *, uint32_t region);

// A loop's header ranks after its body, so lanes that start the next iteration wait for the others.
static void rank_component(struct graph *graph, struct basic_block *header) {
  uint32_t body = ++graph->regions;
  for (struct basic_block *member; (member = graph->stack.items[--graph->stack.count]) != header;)
    member->on_stack = false, member->region = body, member->number = 0;
  header->on_stack = false;
  rank_block(graph, header);
  for (int i = 0; i < 2; i++)
    if (header->successors[i] && header->successors[i]->region == body &&
        !header->successors[i]->number)
      rank_from(graph, header->successors[i], body);
}

// Tarjan's search, which finds a component only after all that it leads to. Ranks count down.
static void rank_from(struct graph *graph, struct basic_block *block, uint32_t region) {
  block->number = block->lowest = ++graph->numbers;
  block->on_stack = true;
  APPEND(graph->stack, block);
  for (int i = 0; i < 2; i++) {
    struct basic_block *next = block->successors[i];
    if (!next || next->region != region)
      continue;
    if (!next->number)
      rank_from(graph, next, region);
    if (next->on_stack)
      block->lowest = MIN(block->lowest, next->lowest);
  }
  if (block->lowest == block->number)
    rank_component(graph, block);
}

static void set_member(uint64_t *set, operand operand, bool member) {
  size_t index = operand / sizeof(row);
  if (!(operand & 1))
    set[index / 64] = (set[index / 64] & ~(1ull << index % 64)) | (uint64_t)member << index % 64;
}

static void summarise(struct basic_block *block) {
  for (const struct instruction *in = block->end; in-- != block->first;) {
    for (size_t i = 0; i < COUNT(in->destination) && !in->guard; i++) {
      set_member(block->written, in->destination[i], true);
      set_member(block->live, in->destination[i], false);
    }
    for (size_t i = 0; i < COUNT(in->source); i++)
      set_member(block->live, in->source[i], true);
    set_member(block->live, in->guard, true);
  }
}

static bool propagate(struct basic_block *block, size_t words) {
  uint64_t added = 0;
  for (int i = 0; i < 2; i++)
    for (size_t word = 0; block->successors[i] && word < words; word++) {
      uint64_t passing = block->successors[i]->live[word] & ~block->written[word];
      added |= passing & ~block->live[word];
      block->live[word] |= passing;
    }
  return added;
}

static void find_unwritten(struct graph *graph, struct decoder *d) {
  size_t words = d->code->rows / 64 + 1;
  uint64_t *sets = allocate(2 * graph->blocks.count * words * sizeof *sets), *next = sets;
  FOR_EACH (block, graph->blocks) {
    block->live = next, block->written = next + words, next += 2 * words;
    summarise(block);
  }
  for (bool changed = true; changed;) {
    changed = false;
    for (size_t i = graph->blocks.count; i--;)
      changed |= propagate(&graph->blocks.items[i], words);
  }
  FOR_EACH (candidate, d->registers) {
    size_t index = *candidate / sizeof(row);
    if (sets[index / 64] >> index % 64 & 1)
      APPEND(d->code->unwritten, *candidate);
  }
  free(sets);
}

void analyse_flow(struct decoder *d) {
  struct graph graph = {.next_rank = d->code->instructions.count};
  find_blocks(&graph, d->code);
  rank_from(&graph, graph.blocks.items, 0);
  find_unwritten(&graph, d);
  free(graph.blocks.items), free(graph.stack.items);
}
