// SPDX-License-Identifier: GPL-3.0-or-later
// A loop over the rows of a matrix, dense or sparse, whose inner loop only reads one row:
//
//   for (i...) for (j...) sum += values[i][j] * x[columns[i][j]];
//
// The next rows usually follow in memory, but the processor starts afresh on each page. So just
// before the inner loop, as many bytes as the row has are prefetched from further on. The inner
// loop stays as it is, and nothing more is loaded.
#include "gcc/bridge.h"

#include "emit/emit.h"
#include "options/options.h"
#include "passes/prefetch.h"

// In bytes of the widest stream. A loop prefetches a batch in each turn: one of a line would run
// a different number of times for each row, and be mispredicted. The processor has time to find
// the rest of a long row by itself.
enum { DISTANCE = 2048, BATCH = 4 * LINE_BYTES, MOST_BYTES = 4096 };

// As there may be vector and scalar versions of one.
enum { MOST_INNER_LOOPS = 4 };

struct row_walk {
  class loop *loop;
  tree iterations;
  stream streams[MOST_STREAMS];
  unsigned count;
  HOST_WIDE_INT widest_step;
};

// Not the same row each time, nor a window that slides.
static bool starts_new_row(class loop *rows, tree start) {
  affine_iv moves;
  if (simple_iv(rows, rows, start, &moves, false) && cst_and_fits_in_hwi(moves.step))
    return int_cst_value(moves.step) >= LINE_BYTES;
  return derives_from(rows, start, NULL_TREE);
}

// A vector loop may have several loads from one row.
static bool is_known(const row_walk *w, const stream *s) {
  for (unsigned i = 0; i < w->count; i++)
    if (w->streams[i].step == s->step &&
        are_within(w->streams[i].start, s->start, MAX(s->step, LINE_BYTES)))
      return true;
  return false;
}

// Fails if there are too many.
static bool add_streams(row_walk *w, basic_block block) {
  for (gimple_stmt_iterator i = gsi_start_bb(block); !gsi_end_p(i); gsi_next(&i)) {
    gassign *load = as_load(gsi_stmt(i));
    stream s;
    if (!load || !find_stream(w->loop, load, gimple_assign_rhs1(load), &s) ||
        !IN_RANGE(s.step, 1, BATCH) || is_known(w, &s) ||
        !starts_new_row(loop_outer(w->loop), s.start))
      continue;
    if (w->count == MOST_STREAMS)
      return false;
    w->streams[w->count++] = s;
    w->widest_step = MAX(w->widest_step, s.step);
  }
  return true;
}

// Not one for what a vector loop leaves over, nor one whose rows are known to be long.
static bool has_fitting_length(const row_walk *w) {
  if (tree_fits_uhwi_p(w->iterations) &&
      tree_to_uhwi(w->iterations) > 4u * MOST_BYTES / (unsigned)w->widest_step)
    return has_option(OPTION_FORCE);
  HOST_WIDE_INT repeats = get_likely_max_loop_iterations_int(w->loop);
  return repeats < 0 || repeats >= 2 * LINE_BYTES / w->widest_step;
}

// Loops that store, as stencils do, have not been seen to gain.
static bool read_row_walk(class loop *loop, row_walk *w) {
  if (loop->inner || get_virtual_phi(loop->header) || !single_exit(loop))
    return false;
  *w = {};
  w->loop = loop;
  basic_block *blocks = get_loop_body(loop);
  bool are_few = true;
  for (unsigned i = 0; i < loop->num_nodes && are_few; i++)
    are_few = add_streams(w, blocks[i]);
  free(blocks);
  return are_few && w->count && (w->iterations = count_iterations(loop, single_exit(loop))) &&
         has_fitting_length(w);
}

static void prefetch_ahead_of(stints *s, const row_walk *w) {
  basic_block before = when_fetching(s, loop_preheader_edge(w->loop));
  basic_block batch = split_edge(single_succ_edge(before));
  tree bytes = create_tmp_reg(ssizetype, "bytes");
  append_assignment(before, bytes,
                    binary(MIN_EXPR, binary(MULT_EXPR, w->iterations, size_int(w->widest_step)),
                           size_int(MOST_BYTES)));
  for (unsigned i = 0; i < w->count; i++) {
    tree next = create_tmp_reg(sizetype, "next");
    append_assignment(before, next, w->streams[i].start);
    HOST_WIDE_INT share = BATCH * w->streams[i].step / w->widest_step;
    for (HOST_WIDE_INT offset = 0; offset < share; offset += LINE_BYTES)
      append_prefetch(batch, add_constant(next, DISTANCE + offset), false);
    append_assignment(batch, next, add_constant(next, share));
  }
  append_assignment(batch, bytes, add_constant(bytes, -BATCH));
  append_jump(batch, compare(GT_EXPR, bytes, ssize_int(0)), batch, profile_probability::even());
}

bool prefetch_rows(stints *s) {
  auto_vec<row_walk, MOST_INNER_LOOPS> walks;
  row_walk w;
  for (class loop *inner = s->loop->inner; inner; inner = inner->next)
    if (read_row_walk(inner, &w))
      walks.safe_push(w);
  if (walks.is_empty() || walks.length() > MOST_INNER_LOOPS)
    return false;
  for (const row_walk &walk : walks)
    prefetch_ahead_of(s, &walk);
  return true;
}
