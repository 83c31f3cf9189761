// omp_all_memory, inoutset and taskwait nowait. On a libgomp without them, they add more order.
#include "../lowering/check.h"

static void all_memory(void) {
  int before = 0, after = 0;
#pragma omp task shared(before) depend(out : before)
  linger(), before = 1;
#pragma omp task shared(before, after) depend(inout : omp_all_memory)
  linger(), after = before + 1;
#pragma omp task shared(after) depend(in : after) if (0)
  CHECK(after == 2);

#pragma omp task shared(before) depend(in : after)
  linger(), before = 3;
#pragma omp taskwait depend(out : omp_all_memory)
  CHECK(before == 3);
}

// A set waits for what came before it, and what comes after waits for the whole set.
static void sets(int count) {
  int cells[4] = {0}, ready = 0, done = 0;
#pragma omp task shared(ready) depend(out : cells[count - 1])
  linger(), ready = 1;
  for (int member = 0; member < 2; member++) {
#pragma omp task shared(ready, done) depend(iterator(i = 0 : count), inoutset : cells[i])
    {
      CHECK(ready == 1);
      linger(), bump(&done);
    }
  }
#pragma omp task shared(done) depend(in : cells[0]) depend(inoutset : ready) if (0)
  CHECK(peek(&done) == 2);
}

static void sets_in_objects(void) {
  int cell = 0;
  omp_depend_t member, updated;
#pragma omp depobj(member) depend(inoutset : cell)
#pragma omp depobj(updated) depend(in : cell)
#pragma omp depobj(updated) update(inoutset)
#pragma omp task shared(cell) depend(depobj : member)
  linger(), bump(&cell);
#pragma omp task shared(cell) depend(depobj : updated)
  linger(), linger(), bump(&cell);
#pragma omp task shared(cell) depend(in : cell) if (0)
  CHECK(peek(&cell) == 2);
}

static void taskwait_goes_on(void) {
#ifndef PEER_CLANG // It waits in spite of nowait.
  int first = 0, second = 0, moved_on = 0;
#pragma omp task shared(first, moved_on) depend(out : first)
  await(&moved_on, 1), linger(), first = 1;
#pragma omp taskwait depend(in : first) depend(out : second) nowait
  bump(&moved_on);
#pragma omp task shared(first) depend(in : second) if (0)
  CHECK(first == 1);
#endif
}

int main(void) {
#pragma omp parallel num_threads(3)
#pragma omp single
  all_memory(), sets(opaque(3)), sets_in_objects(), taskwait_goes_on();
}
