// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// The start of a kernel, and how a thread finds its state. A member of the team sets that up when
// it first needs it, so that a region which never does pays nothing.
#include "state.h"

_Static_assert(sizeof(struct thread) <= GPU_THREAD_STATE_SIZE, "the linker reserves this much");

SHARED const struct gpu_launch *omp_lite_shared_launch;
SHARED struct team omp_lite_shared_team;

// The state has the same place in every thread's local memory.
static inline struct thread *this_thread(void) {
  struct thread *thread;
  __asm__("cvta.local.u64 %0, %1;" : "=r"(thread) : "r"(TEAM(state)));
  return thread;
}

static inline bool is_initial_thread(void) {
  return tid() == TEAM(initial_thread);
}

static void begin_member(struct member *self, unsigned index, unsigned size) {
  self->index = index;
  self->size = size;
  self->task = &self->implicit;
  self->implicit = (struct task){0};
  self->memory = self->doacross = NULL;
  self->ticket = self->tickets_passed = self->turns_passed = 0;
  self->blocks_taken = self->families = 0;
  self->loop.holds_ticket = false;
}

static NOINLINE struct member *this_member(void) {
  struct thread *thread = this_thread();
  if (thread->alone)
    return thread->alone;
  if (is_initial_thread()) {
    begin_member(&thread->own, 0, 1);
    thread->alone = &thread->own;
  } else if (thread->epoch != TEAM(epoch)) {
    begin_member(&thread->own, tid(), TEAM(size));
    thread->epoch = TEAM(epoch);
    COPY(&thread->icvs, &omp_lite_shared_team.icvs);
    thread->icvs.level++;
    SET_TEAM(is_used, true);
  }
  return &thread->own;
}

static NOINLINE struct icvs *icvs(void) {
  if (is_initial_thread())
    return &omp_lite_shared_team.icvs;
  this_member();
  return &this_thread()->icvs;
}

static inline void start_icvs(unsigned threads) {
  SET_TEAM(icvs.allocator, DEFAULT_ALLOCATOR);
  SET_TEAM(icvs.threads, threads);
  SET_TEAM(icvs.thread_limit, threads);
  SET_TEAM(icvs.max_active_levels, 1);
  SET_TEAM(icvs.level, 0);
  SET_TEAM(icvs.schedule, SCHEDULE_STATIC);
  SET_TEAM(icvs.chunk, 1);
  SET_TEAM(icvs.default_device, omp_lite_shared_launch->default_device);
  SET_TEAM(icvs.dynamic, false);
}

static inline void reset_counters(void) {
  SET_TEAM(counters.tickets, 0);
  SET_TEAM(counters.turn, 0);
  SET_TEAM(counters.blocks_claimed, 0);
  SET_TEAM(counters.blocks_offered, 0);
  SET_TEAM(is_used, false);
}

static inline void start_team(struct thread *thread, bool is_spmd) {
  uint64_t state;
  __asm__("cvta.to.local.u64 %0, %1;" : "=r"(state) : "r"(thread));
  SET_TEAM(state, state);
  unsigned threads = is_spmd ? ntid() : omp_lite_shared_launch->thread_limit;
  start_icvs(threads);
  SET_TEAM(size, threads);
  SET_TEAM(initial_thread, is_spmd ? ntid() : tid());
  SET_TEAM(number, is_spmd ? ctaid() : 0);
  SET_TEAM(count, is_spmd ? nctaid() : 1);
  SET_TEAM(epoch, 1);
  SET_TEAM(takers, 0);
  SET_TEAM(pool_granules, 0);
  SET_TEAM(is_scratch_taken, false);
  reset_counters();
  reset_barrier();
}

// A generic kernel's workers look at the team only after the barrier of a fork.
void omp_lite_gpu_start(void *thread_state, enum gpu_mode mode) {
  struct thread *thread = thread_state;
  thread->alone = NULL;
  thread->epoch = 0;
  if (tid() == ((ntid() - 1) & -GPU_WARP))
    start_team(thread, mode == GPU_SPMD);
  if (mode == GPU_SPMD)
    sync_block();
}

// A stack is aligned to its size, and its pointer starts just past its end.
void omp_lite_gpu_check_stack(uint64_t before, uint64_t after) {
  if (unlikely(((before - 1) ^ (after - 1)) >= omp_lite_shared_launch->stack_size))
    stop("a thread's stack on the device is full");
}

// ---- The queries that need no more than this ----

inline unsigned omp_lite_gpu_is_native(void) {
  return true;
}

inline unsigned omp_lite_gpu_block(void) {
  return ctaid();
}

inline unsigned omp_lite_gpu_blocks(void) {
  return nctaid();
}

inline unsigned omp_lite_gpu_thread(void) {
  return tid();
}

inline unsigned omp_lite_gpu_threads(void) {
  return ntid();
}

static inline bool is_alone(void) {
  return is_initial_thread() || this_thread()->alone;
}

inline int omp_get_thread_num(void) {
  return is_alone() ? 0 : tid();
}

inline int omp_get_num_threads(void) {
  return is_alone() ? 1 : TEAM(size);
}
