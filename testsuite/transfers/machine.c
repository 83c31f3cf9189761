// The simulated machine. The runtime is compiled with -fsanitize=thread, and this file takes the
// sanitizer's place, so it hears of every memory access. It also replaces os/thread.c and
// base/spin.c: threads are coroutines that never sleep, and the one with the earliest clock runs.
//
// A directory knows which cores hold each line. Reading a line that the core lacks, or writing one
// that another holds, is a transfer. Nothing else takes time but a pause. The model errs on the
// slow side: a line makes one transfer at a time, and so does a core.
#include "machine.h"

#include <assert.h>
#include <ucontext.h>

#include "base/spin.h"
#include "core/team.h"

enum { LINE_SIZE = 64, PAUSE_NS = TRANSFER_NS / 2, STACK_SIZE = 128 << 10, LINE_BITS = 17 };

// ---- Cores ----

static struct core {
  ucontext_t context;
  uint64_t clock;
  struct omp_lite_seat *seat; // Its value of the runtime's thread-local variable.
  struct os_thread *thread;
} cores[CORES], *running = cores, *waiting[CORES]; // The last is a heap, by clock.

static unsigned core_count = 1, waiting_count;

uint64_t machine_clock(void) {
  return running->clock;
}

uint64_t rough_ns(void) {
  return running->clock + 1;
}

static void let_earlier_cores_run(void) {
  struct core *self = running;
  if (!waiting_count || waiting[0]->clock >= self->clock)
    return;
  running = waiting[0];
  unsigned hole = 0;
  for (unsigned child; (child = 2 * hole + 1) < waiting_count; hole = child) {
    child += child + 1 < waiting_count && waiting[child + 1]->clock < waiting[child]->clock;
    if (waiting[child]->clock >= self->clock)
      break;
    waiting[hole] = waiting[child];
  }
  waiting[hole] = self;
  self->seat = current;
  current = running->seat;
  swapcontext(&self->context, &running->context);
}

void cpu_relax(void) {
  running->clock += PAUSE_NS;
  let_earlier_cores_run();
}

static void run_thread(void) {
  running->thread->run(running->thread->argument);
  abort();
}

int os_thread_start(struct os_thread *thread, size_t stack_size, void (*run)(void *),
                    void *argument) {
  (void)stack_size;
  assert(core_count < CORES);
  struct core *core = &cores[core_count++];
  *thread = (struct os_thread){.run = run, .argument = argument};
  *core = (struct core){.clock = running->clock, .seat = &no_seat, .thread = thread};
  getcontext(&core->context);
  core->context.uc_stack =
      (stack_t){.ss_sp = aligned_alloc(CACHE_LINE, STACK_SIZE), .ss_size = STACK_SIZE};
  makecontext(&core->context, run_thread, 0);
  unsigned hole = waiting_count++;
  for (; hole && waiting[(hole - 1) / 2]->clock > core->clock; hole = (hole - 1) / 2)
    waiting[hole] = waiting[(hole - 1) / 2];
  waiting[hole] = core;
  return 0;
}

// ---- The directory ----

static struct line {
  uintptr_t number;
  uint64_t free_at;
  uint64_t holders[CORES / 64];
  unsigned holder_count;
} lines[1 << LINE_BITS];

static uint64_t transfers;

uint64_t machine_transfers(void) {
  return transfers;
}

static struct line *find_line(uintptr_t number) {
  static unsigned used;
  for (size_t slot = hash_address((void *)number) >> (64 - LINE_BITS);; slot++) {
    struct line *line = &lines[slot % COUNT_OF(lines)];
    used += !line->number;
    assert(used < COUNT_OF(lines));
    if (!line->number || line->number == number) {
      line->number = number;
      return line;
    }
  }
}

static bool is_held(const struct line *line) {
  return line->holders[(running - cores) / 64] >> (running - cores) % 64 & 1;
}

// The access itself follows at once, before any other core runs.
static void touch_line(struct line *line, bool writing) {
  if (is_held(line) && (!writing || line->holder_count == 1))
    return;
  let_earlier_cores_run();
  if (line->holder_count) {
    transfers++;
    running->clock = line->free_at = MAX(running->clock, line->free_at) + TRANSFER_NS;
  }
  if (writing)
    for (size_t i = 0; i < COUNT_OF(line->holders); i++)
      line->holders[i] = 0;
  line->holders[(running - cores) / 64] |= UINT64_C(1) << (running - cores) % 64;
  line->holder_count = writing ? 1 : line->holder_count + 1;
}

static void touch(const volatile void *address, size_t size, bool writing) {
  if (address == &current) // Really each thread has its own.
    return;
  for (uintptr_t number = (uintptr_t)address / LINE_SIZE;
       size && number * LINE_SIZE < (uintptr_t)address + size; number++)
    touch_line(find_line(number), writing);
}

// ---- What instrumented code calls ----

// NOLINTBEGIN(bugprone-reserved-identifier,bugprone-macro-parentheses,misc-unused-parameters)
#pragma GCC diagnostic ignored "-Wunused-parameter"

#define PLAIN(size)                                                                                \
  void __tsan_read##size(void *address) {                                                          \
    touch(address, size, false);                                                                   \
  }                                                                                                \
  void __tsan_write##size(void *address) {                                                         \
    touch(address, size, true);                                                                    \
  }

#define UPDATE(bits, name, result)                                                                 \
  uint##bits##_t __tsan_atomic##bits##_##name(uint##bits##_t *word, uint##bits##_t value,          \
                                              int order) {                                         \
    touch(word, sizeof *word, true);                                                               \
    uint##bits##_t old = *word;                                                                    \
    *word = result;                                                                                \
    return old;                                                                                    \
  }

#define COMPARE_EXCHANGE(bits, strength)                                                           \
  bool __tsan_atomic##bits##_compare_exchange_##strength(                                          \
      uint##bits##_t *word, uint##bits##_t *expected, uint##bits##_t value, int order, int or) {   \
    touch(word, sizeof *word, true);                                                               \
    bool same = *word == *expected;                                                                \
    *(same ? word : expected) = same ? value : *word;                                              \
    return same;                                                                                   \
  }

#define ATOMIC(bits)                                                                               \
  uint##bits##_t __tsan_atomic##bits##_load(const uint##bits##_t *word, int order) {               \
    touch(word, sizeof *word, false);                                                              \
    return *word;                                                                                  \
  }                                                                                                \
  void __tsan_atomic##bits##_store(uint##bits##_t *word, uint##bits##_t value, int order) {        \
    touch(word, sizeof *word, true);                                                               \
    *word = value;                                                                                 \
  }                                                                                                \
  UPDATE(bits, exchange, value)                                                                    \
  UPDATE(bits, fetch_add, old + value)                                                             \
  UPDATE(bits, fetch_sub, old - value)                                                             \
  UPDATE(bits, fetch_and, (old & value))                                                           \
  UPDATE(bits, fetch_or, old | value)                                                              \
  COMPARE_EXCHANGE(bits, weak)                                                                     \
  COMPARE_EXCHANGE(bits, strong)

// clang-format off
PLAIN(1) PLAIN(2) PLAIN(4) PLAIN(8) PLAIN(16)
ATOMIC(8) ATOMIC(32) ATOMIC(64)
void __tsan_init(void) {}
void __tsan_atomic_thread_fence(int order) {}
void __tsan_atomic_signal_fence(int order) {}
// clang-format on

void __tsan_read_range(void *address, size_t size) {
  touch(address, size, false);
}

void __tsan_write_range(void *address, size_t size) {
  touch(address, size, true);
}

void *__wrap_memcpy(void *to, const void *from, size_t size) {
  touch(from, size, false);
  touch(to, size, true);
  return memmove(to, from, size);
}

int __real_memcmp(const void *a, const void *b, size_t size);

int __wrap_memcmp(const void *a, const void *b, size_t size) {
  touch(a, size, false);
  touch(b, size, false);
  return __real_memcmp(a, b, size);
}

// ---- The rest of os/thread.c and base/spin.c ----

uint64_t spin_limit_ns;
bool can_fence_all_threads = true;

bool spin_check_clock(struct spin *spin) {
  spin->polls = 0;
  return true;
}

void nap(void) {
  cpu_relax();
}

bool fence_all_threads(void) {
  running->clock += (uint64_t)core_count * TRANSFER_NS;
  return true;
}

// clang-format off
size_t default_stack_size(void) { return STACK_SIZE; }
void prepare_to_fence_all_threads(void) {}
void spin_woken(const struct spin *spin) { abort(); }
void futex_wait(atomic_uint *word, unsigned expected) { abort(); }
void futex_wake_one(atomic_uint *word) { abort(); }
void futex_wake_all(atomic_uint *word) { abort(); }
void os_thread_join(struct os_thread *thread) { abort(); }
void os_thread_forget(struct os_thread *thread) { abort(); }
void os_thread_vanish(void) { abort(); }
void os_thread_retire(struct os_thread *thread) { abort(); }
void os_thread_await_retirement(struct os_thread *thread) { abort(); }
struct stack this_stack(void) { abort(); }
bool under_valgrind(void) { return false; }
// clang-format on
// NOLINTEND(bugprone-reserved-identifier,bugprone-macro-parentheses,misc-unused-parameters)
