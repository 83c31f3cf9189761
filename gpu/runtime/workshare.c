// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// The start and end of a worksharing construct, and `single`.
#include "state.h"

static NOINLINE void begin_workshare(uintptr_t *reductions, void **memory) {
  if (reductions) {
    GOMP_taskgroup_start();
    begin_reductions(reductions, true);
  }
  if (memory) {
    struct member *self = this_member();
    *memory = self->memory = share_block(self, (size_t)*memory, 1);
  }
}

void GOMP_scope_start(uintptr_t *reductions) {
  begin_workshare(reductions, NULL);
}

NOINLINE void GOMP_loop_end_nowait(void) {
  struct member *self = this_member();
  if (self->memory)
    release_block(self->memory);
  if (self->doacross)
    release_block(self->doacross);
  self->memory = self->doacross = NULL;
}

void GOMP_loop_end(void) {
  GOMP_loop_end_nowait();
  GOMP_barrier();
}

bool GOMP_loop_end_cancel(void) {
  GOMP_loop_end();
  return false;
}

void GOMP_sections_end_nowait(void) {
  GOMP_loop_end_nowait();
}

void GOMP_sections_end(void) {
  GOMP_loop_end();
}

bool GOMP_sections_end_cancel(void) {
  return GOMP_loop_end_cancel();
}

// ---- The primary thread runs every `single`, which spares the team a contest ----

inline bool GOMP_single_start(void) {
  return omp_get_thread_num() == 0;
}

// The barrier that follows the construct keeps the data in place until all have it.
void *GOMP_single_copy_start(void) {
  if (GOMP_single_start())
    return NULL;
  omp_lite_gpu_wait(TEAM(size));
  return TEAM(copyprivate);
}

// Other threads will read the variables of its callers, so the linker keeps those out of local
// memory.
NAMED void GOMP_single_copy_end(void *data) {
  if (omp_get_num_threads() == 1)
    return;
  SET_TEAM(copyprivate, data);
  omp_lite_gpu_wait(TEAM(size));
}
