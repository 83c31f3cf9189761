// inoutset, omp_all_memory and taskwait nowait, through depobjs and calls, so with any compiler.
#include "newer.h"

NEWER(void, GOMP_taskwait_depend_nowait, void **);

enum { TASKS = 600, ADDRESSES = 5, USES = 2, ALL_MEMORY = ADDRESSES };

static struct task {
  int address[USES];
  enum access access[USES];
  int done;
} tasks[TASKS];

static bool must_follow(const struct task *later, const struct task *earlier) {
  for (int a = 0; a < USES; a++)
    for (int b = 0; b < USES; b++)
      if (later->address[a] == ALL_MEMORY || earlier->address[b] == ALL_MEMORY ||
          (later->address[a] == earlier->address[b] &&
           (later->access[a] != earlier->access[b] || later->access[a] == OUT ||
            later->access[a] == INOUT)))
        return true;
  return false;
}

static void random_graph(unsigned seed) {
  static char memory[ADDRESSES];
  memset(tasks, 0, sizeof tasks);
#pragma omp parallel num_threads(3)
#pragma omp single
  for (int t = 0; t < TASKS; t++) {
    omp_depend_t uses[USES];
    for (int u = 0; u < USES; u++) {
      bool all = rand_r(&seed) % 60 == 0;
      tasks[t].address[u] = all ? ALL_MEMORY : rand_r(&seed) % ADDRESSES;
      tasks[t].access[u] = all ? INOUT : rand_r(&seed) % 2 ? INOUTSET : IN + rand_r(&seed) % 4;
      uses[u] = depobj(all ? NULL : &memory[tasks[t].address[u]], tasks[t].access[u]);
    }
#pragma omp task depend(depobj : *uses, *(uses + 1)) if (rand_r(&seed) % 40)
    {
      CHECK_EACH(e, t, peek(&tasks[e].done) || !must_follow(&tasks[t], &tasks[e]));
      bump(&tasks[t].done);
    }
  }
}

// The tasks of a set run side by side, though readers came before them.
static void set_is_concurrent(void) {
  int x = 0, created = 0, met = 0;
  omp_depend_t set = depobj(&x, INOUTSET);
#pragma omp parallel num_threads(3)
#pragma omp single
  {
#pragma omp task depend(in : x)
    await(&created, 1);
    for (int i = 0; i < 2; i++) {
#pragma omp task depend(depobj : set)
      meet(&met, 2);
    }
    bump(&created);
  }
}

// taskwait nowait lets its thread go on, and passes its dependences along.
static void taskwait_nowait(void) {
  int x = 0, y = 0, passed = 0;
#pragma omp parallel num_threads(2)
#pragma omp single
  {
#pragma omp task depend(out : x)
    {
      await(&passed, 1);
      linger();
      x = 1;
    }
    new_GOMP_taskwait_depend_nowait((void *[]){(void *)2, (void *)1, &y, &x}); // out: y, in: x
    bump(&passed);
#pragma omp taskwait depend(in : y)
    CHECK(x == 1);
  }
}

#if __GNUC__ >= 13
static void as_the_compiler_passes_them(void) {
  int x = 0, y = 0, z = 0;
#pragma omp parallel num_threads(3)
#pragma omp single
  {
#pragma omp task depend(inoutset : x)
    linger(), x = 1;
#pragma omp task depend(inout : omp_all_memory)
    linger(), y = x;
#pragma omp taskwait depend(in : z)
    CHECK(y == 1);
  }
}
#endif

int main(void) {
  for (unsigned seed = 0; seed < 20; seed++)
    random_graph(seed);
  set_is_concurrent();
  taskwait_nowait();
#if __GNUC__ >= 13
  as_the_compiler_passes_them();
#endif
}
