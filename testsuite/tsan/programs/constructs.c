// Every construct, used correctly on plain shared data. It has no thread-local variable, so tasks
// on one thread are checked against each other.
#include <assert.h>
#include <errno.h>
#include <omp.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { N = 96, MOST_THREADS = 64, SUM = N * (N - 1) / 2 };

static int a[N], b[N];

__attribute__((noipa)) static void add(int *to, int amount) {
  *to += amount;
}

static int sum_of(const int *values, int count) {
  int sum = 0;
  for (int i = 0; i < count; i++)
    sum += values[i];
  return sum;
}

static void clear(void) {
  memset(a, 0, sizeof a);
  memset(b, 0, sizeof b);
}

static void loops(void) {
  int last = 0, stepped = 0, found = 0;
#pragma omp parallel
  {
#pragma omp for
    for (int i = 0; i < N; i++)
      a[i] = i;
#pragma omp for schedule(dynamic, 3) lastprivate(last)
    for (int i = 0; i < N; i++)
      last = b[i] = a[N - 1 - i];
#pragma omp for schedule(guided) linear(stepped : 2)
    for (int i = 0; i < N; i++) {
      a[i] = b[(i + 7) % N] + last;
      stepped += 2;
    }
#pragma omp for schedule(runtime) collapse(2) nowait
    for (int i = 0; i < N / 8; i++)
      for (int j = 0; j < 8; j++)
        b[i * 8 + j] = a[j * (N / 8) + i];
#pragma omp barrier
#pragma omp for lastprivate(conditional : found)
    for (int i = 0; i < N; i++)
      if (b[N - 1 - i] == 5)
        found = 5;
#pragma omp for schedule(static, 5) firstprivate(last) lastprivate(last)
    for (int i = 0; i < N; i++)
      a[i] += last;
  }
  assert(sum_of(a, N) == SUM && stepped == 2 * N && found == 5);
#pragma omp parallel for simd schedule(dynamic)
  for (int i = 0; i < N; i++)
    b[i] = a[N - 1 - i];
#pragma omp parallel loop
  for (int i = 0; i < N; i++)
    a[i] = b[N - 1 - i];
}

static void blocks(void) {
  int x = 0, y = 0;
#pragma omp parallel
  {
    int mine[4];
#pragma omp sections
    {
#pragma omp section
      x = 1;
#pragma omp section
      y = 2;
    }
#pragma omp single
    x += y;
#pragma omp single copyprivate(mine)
    for (int i = 0; i < 4; i++)
      mine[i] = x;
    assert(sum_of(mine, 4) == 12);
#pragma omp master
    y = x;
#pragma omp barrier
    assert(y == 3);
  }
#pragma omp parallel sections
  {
#pragma omp section
    x++;
#pragma omp section
    y++;
  }
  assert(x + y == 8);
}

struct pair {
  int sum, most;
};

static void merge(struct pair *into, const struct pair *from) {
  into->sum += from->sum;
  into->most = from->most > into->most ? from->most : into->most;
}

#pragma omp declare reduction(merge : struct pair : merge(&omp_out, &omp_in))

static void reductions(void) {
  static int histogram[20000];
  int sum = 0, most = 0, few[4] = {0}, running = 0;
  double real = 0;
  long double wide = 0;
  struct pair pair = {0, 0};
#pragma omp parallel for reduction(+ : sum, real, wide, few) reduction(max : most)
  for (int i = 0; i < N; i++)
    sum += i, real += i, wide += i, few[i % 4] += i, most = i > most ? i : most;
  assert(sum == SUM && real == SUM && wide == SUM && sum_of(few, 4) == SUM && most == N - 1);
  memset(histogram, 0, sizeof histogram);
#pragma omp parallel reduction(+ : sum)
  {
#pragma omp for reduction(merge : pair) reduction(+ : histogram)
    for (int i = 0; i < N; i++)
      merge(&pair, &(struct pair){i, i}), histogram[i * 200]++;
    assert(pair.sum == SUM && histogram[200] == 1);
#pragma omp for reduction(+ : real, few) nowait
    for (int i = 0; i < N; i++)
      real += i, few[0]++;
#pragma omp for reduction(inscan, + : running)
    for (int i = 0; i < N; i++) {
      running += i;
#pragma omp scan inclusive(running)
      a[i] = running;
    }
    assert(real == 2 * SUM && a[N - 1] == SUM);
    sum++;
  }
#pragma omp parallel for reduction(+ : histogram[:20000])
  for (int i = 0; i < N; i++)
    histogram[i * 200]++;
  assert(sum_of(histogram, 20000) == 2 * N);
}

static void order(void) {
  static int grid[12][12];
  int next = 0;
#pragma omp parallel
  {
#pragma omp for ordered schedule(dynamic)
    for (int i = 0; i < N; i++)
#pragma omp ordered
      assert(next++ == i);
#pragma omp for ordered(1) schedule(static, 1)
    for (int i = 1; i < N; i++) {
#pragma omp ordered depend(sink : i - 1)
      a[i] = a[i - 1] + 1;
#pragma omp ordered depend(source)
    }
#pragma omp for ordered(2) schedule(dynamic)
    for (int i = 1; i < 12; i++)
      for (int j = 1; j < 12; j++) {
#pragma omp ordered depend(sink : i - 1, j) depend(sink : i, j - 1)
        grid[i][j] = (grid[i - 1][j] + grid[i][j - 1] + 1) % 100;
#pragma omp ordered depend(source)
      }
  }
  assert(a[N - 1] == N - 1);
}

static void exclusion(void) {
  int counts[6] = {0}, message = 0, flag = 0;
  long double wide = 0;
  omp_lock_t lock;
  omp_nest_lock_t nest;
  omp_init_lock(&lock);
  omp_init_nest_lock(&nest);
#pragma omp parallel
  {
#pragma omp for schedule(static, 1)
    for (int i = 0; i < N; i++) {
#pragma omp critical
      counts[0]++;
#pragma omp critical(named)
      counts[1]++;
      omp_set_lock(&lock);
      counts[2]++;
      omp_unset_lock(&lock);
      while (!omp_test_lock(&lock))
        sched_yield();
      counts[2]++;
      omp_unset_lock(&lock);
      omp_set_nest_lock(&nest);
      counts[3] += omp_test_nest_lock(&nest);
      omp_unset_nest_lock(&nest);
      counts[4]++;
      omp_unset_nest_lock(&nest);
#pragma omp atomic
      counts[5]++;
#pragma omp atomic
      wide += 1;
    }
    if (omp_get_thread_num() == 0) {
      message = 1;
#pragma omp atomic write release
      flag = 1;
    }
    for (int seen = 0; !seen; sched_yield())
#pragma omp atomic read acquire
      seen = flag;
    assert(message);
  }
  omp_destroy_lock(&lock);
  omp_destroy_nest_lock(&nest);
  assert(sum_of(counts, 6) == 8 * N && wide == N);
}

static int fibonacci(int n) {
  int x, y;
  if (n < 2)
    return n;
#pragma omp task shared(x) untied
  x = fibonacci(n - 1);
#pragma omp task shared(y) final(n < 5) mergeable
  y = fibonacci(n - 2);
#pragma omp taskwait
  return x + y;
}

// Deeper than there are fibers.
static void descend(int *depth) {
  if (++*depth < 200) {
#pragma omp task
    descend(depth);
#pragma omp taskwait
    ++*depth;
  }
}

static void tasks(void) {
  int depth = 0, own[MOST_THREADS] = {0};
#pragma omp parallel
  {
#pragma omp single
    {
      assert(fibonacci(12) == 144);
      descend(&depth);
#pragma omp taskgroup
      for (int i = 0; i < N; i++) {
        b[i] = i;
#pragma omp task priority(i % 3)
#pragma omp task
        a[i] = b[i];
      }
      assert(sum_of(a, N) == SUM);
#pragma omp task if (0)
      a[0]++;
      a[0]--;
    }
    // These use one stack, one errno and one slot after another.
    for (int i = 0; i < 400; i++) {
      int big[70] = {i};
#pragma omp task firstprivate(big)
      {
        int local = 0, *heap = calloc(1, sizeof *heap);
        errno = 0;
        add(&local, big[0]);
        add(big, errno);
        add(heap, local);
        free(heap);
#pragma omp taskyield
        if (i % 2)
          own[omp_get_thread_num()]++;
      }
      own[omp_get_thread_num()]++;
    }
#pragma omp for
    for (int i = 0; i < N; i++)
#pragma omp task
      b[i] = 1;
    assert(sum_of(b, N) == N);
#pragma omp barrier
#pragma omp master
    for (int i = 0; i < N; i++)
#pragma omp task
      a[i] = 1;
  }
  assert(sum_of(a, N) == N && sum_of(own, MOST_THREADS) == 600 * omp_get_max_threads());
}

static void dependences(void) {
  int x = 0, y = 0;
  omp_depend_t object;
#pragma omp depobj(object) depend(inout : x)
#pragma omp parallel
#pragma omp single
  {
    for (int i = 0; i < N; i += 2) {
#pragma omp task depend(out : x)
      x = i;
#pragma omp task depend(in : x) depend(out : a[i])
      a[i] = x;
#pragma omp task depend(in : x) depend(out : a[i + 1])
      a[i + 1] = x + 1;
#pragma omp task depend(depobj : object)
      x++;
#pragma omp task depend(mutexinoutset : y) depend(iterator(k = 0 : 2), in : a[i + k])
      y += a[i] + a[i + 1];
    }
#pragma omp task depend(in : y) if (0)
    assert(y == SUM);
#pragma omp taskwait depend(in : x)
    assert(x == N - 1);
  }
#pragma omp depobj(object) destroy
}

static void *fulfil(void *event) {
  b[0] = 7;
  omp_fulfill_event(*(omp_event_handle_t *)event);
  return NULL;
}

static void detached(void) {
#ifdef FOR_ARCHER
  return; // It does not put a task's successors after the thread that fulfils its event.
#endif
  pthread_t helper;
  omp_event_handle_t event;
#pragma omp parallel
#pragma omp single
  {
#pragma omp task detach(event) depend(out : a[0])
    a[0] = 1;
    pthread_create(&helper, NULL, fulfil, &event);
#pragma omp task depend(inout : a[0])
    a[0] += b[0];
#pragma omp taskwait
    assert(a[0] == 8);
  }
  pthread_join(helper, NULL);
}

static void task_reductions(void) {
  int sum = 0;
#pragma omp parallel
#pragma omp single
  {
#pragma omp taskloop grainsize(5)
    for (int i = 0; i < N; i++)
      a[i] = i;
#pragma omp taskloop nogroup
    for (int i = 0; i < N; i++)
      b[i] = a[N - 1 - i];
#pragma omp taskwait
#pragma omp taskloop reduction(+ : sum) num_tasks(40)
    for (int i = 0; i < N; i++)
      sum += b[i];
#pragma omp taskgroup task_reduction(+ : sum)
    for (int i = 0; i < N; i++)
#pragma omp task in_reduction(+ : sum)
      sum += i;
    assert(sum == 2 * SUM);
  }
#pragma omp parallel
  {
#pragma omp for reduction(task, + : sum)
    for (int i = 0; i < N; i++) {
      sum++;
#pragma omp task in_reduction(+ : sum)
      sum += i - 1;
    }
    assert(sum == 3 * SUM);
  }
#pragma omp parallel reduction(task, + : sum)
  {
    sum--;
#pragma omp task in_reduction(+ : sum)
    sum++;
  }
  assert(sum == 3 * SUM);
}

static void cancellation(void) {
#pragma omp parallel
  {
#pragma omp for schedule(dynamic)
    for (int i = 0; i < N; i++) {
      a[i] = 1;
#pragma omp cancel for if (i == 9)
    }
#pragma omp single
#pragma omp taskgroup
    for (int i = 0; i < N; i++)
#pragma omp task depend(inout : b[0])
    {
      b[0] += a[i];
#pragma omp cancel taskgroup if (i == 20)
    }
    a[omp_get_thread_num()] = b[0];
#pragma omp cancel parallel if (omp_get_thread_num() == 1)
#pragma omp barrier
    b[omp_get_thread_num() + 1] = 1;
  }
  assert(sum_of(a, N) + sum_of(b, N) > 0);
}

static void nesting(void) {
  omp_set_max_active_levels(2);
#pragma omp parallel num_threads(2)
#pragma omp single
  for (int i = 0; i < N; i += 8)
#pragma omp task
  {
    int few[3] = {0};
#pragma omp parallel for num_threads(1 + i / 8 % 2) reduction(+ : few)
    for (int j = i; j < i + 8; j++)
      few[j % 3] += b[j] = j;
    a[i] = sum_of(few, 3) + b[i + 7] - (i + 7);
  }
  omp_set_max_active_levels(1);
  assert(sum_of(a, N) == SUM);
}

static void teams_and_target(void) {
  int sum = 0;
  double real = 0;
#pragma omp teams distribute parallel for num_teams(5) reduction(+ : sum, real)
  for (int i = 0; i < N; i++)
    sum += a[i] = i, real += i;
#pragma omp target teams distribute num_teams(7) map(tofrom : a, b, sum) reduction(+ : sum)
  for (int i = 0; i < N; i++) {
    int local = 0;
    add(&local, a[N - 1 - i]);
    sum += b[i] = local;
  }
#pragma omp parallel
#pragma omp single
  for (int i = 0; i < N; i++) {
    int pair[2] = {i, 1};
#pragma omp target nowait firstprivate(pair) map(tofrom : a [i:1]) depend(out : a[i])
#pragma omp task shared(a)
    a[i] = pair[1];
#pragma omp target update from(a [i:1]) nowait depend(in : a[i]) depend(out : b[i])
#pragma omp task depend(inout : b[i])
    b[i] = a[i];
  }
  assert(sum == 2 * SUM && real == SUM && sum_of(b, N) == N);
}

static void *use_from_another_thread(void *unused) {
  clear();
  tasks();
  return unused;
}

int main(void) {
  void (*tests[])(void) = {loops,        blocks,  reductions,       order,
                           exclusion,    tasks,   detached,         task_reductions,
                           cancellation, nesting, teams_and_target, dependences};
  for (int round = 0; round < 2; round++) {
    for (size_t i = 0; i < sizeof tests / sizeof *tests; i++) {
      clear();
      tests[i]();
    }
    omp_pause_resource_all(omp_pause_soft);
  }
  pthread_t thread;
  pthread_create(&thread, NULL, use_from_another_thread, NULL);
  return pthread_join(thread, NULL);
}
