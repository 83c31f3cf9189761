// Tasks on a device: their data, taskloops, task reductions, and events.

#include "gpu.h"

enum { COUNT = 103 };

static void own_data_and_icvs(int threads) {
  int wrong = 0;
#pragma omp target parallel num_threads(threads) reduction(+ : wrong)
  {
    int length = 3 + omp_get_thread_num() % 2 * 40, values[length], sum = 0, finals = 0;
    for (int i = 0; i < length; i++)
      values[i] = i;
    omp_set_num_threads(3);
#pragma omp task firstprivate(values) shared(sum)
    {
      for (int i = 0; i < length; i++)
        sum += values[i]++;
      sum += omp_get_max_threads();
      omp_set_num_threads(7);
    }
#pragma omp task final(1) shared(finals)
    {
      finals += omp_in_final();
#pragma omp task shared(finals)
      finals += omp_in_final();
    }
#pragma omp taskwait
    wrong += sum != length * (length - 1) / 2 + 3 || values[1] != 1;
    wrong += omp_get_max_threads() != 3 || finals != 2 || omp_in_final();
  }
  CHECK(wrong == 0);
}

// Each iteration notes its place within its task.
static void taskloops(void) {
  int places[3][COUNT], place = 0, last = 0;
#pragma omp target parallel num_threads(5) map(from : places) map(last)
#pragma omp single
  {
#pragma omp taskloop num_tasks(4) firstprivate(place)
    for (int i = 0; i < COUNT; i++)
      places[0][i] = place++;
#pragma omp taskloop grainsize(10) firstprivate(place) nogroup
    for (unsigned long i = COUNT; i > 0; i--)
      places[1][COUNT - i] = place++;
#pragma omp taskloop grainsize(strict : 10) firstprivate(place) lastprivate(last)
    for (int i = -COUNT; i < 2 * COUNT; i += 3) {
      places[2][(i + COUNT) / 3] = place++;
      last = i;
    }
  }
  int tasks = 0;
  for (int i = 0; i < COUNT; i++) {
    tasks += places[0][i] == 0;
    CHECK(i + 1 < COUNT && places[1][i + 1] ? places[1][i] < 18 : places[1][i] >= 9);
  }
  CHECK(tasks == 4 && last == 2 * COUNT - 3);
  CHECK_EACH(i, COUNT, places[2][i] == i % 10);
}

static void add_in_tasks(int *sum, int depth) {
#pragma omp task in_reduction(+ : sum [0:1])
  {
    ++*sum;
    if (depth > 1)
      add_in_tasks(sum, depth - 1);
  }
}

static void reductions(int threads) {
  int in_region = 0, in_loop = 0, in_groups = 0, members = 0;
#pragma omp target map(in_region, in_loop, in_groups, members)
#pragma omp parallel num_threads(threads) reduction(task, + : in_region)
  {
    add_in_tasks(&in_region, 2);
#pragma omp for reduction(task, + : in_loop) schedule(dynamic)
    for (int i = 0; i < COUNT; i++) {
#pragma omp task in_reduction(+ : in_loop, in_region)
      in_loop += i, in_region++;
    }
    int sum = 0, product = 1;
#pragma omp taskgroup task_reduction(+ : sum)
    {
#pragma omp taskgroup task_reduction(* : product)
#pragma omp taskloop in_reduction(* : product) in_reduction(+ : sum) num_tasks(2)
      for (int i = 1; i <= 4; i++)
        product *= i, sum += i;
      add_in_tasks(&sum, 3);
    }
#pragma omp atomic
    in_groups += sum + product;
#pragma omp masked
    members = omp_get_num_threads();
  }
  CHECK(in_region == 2 * members + COUNT && in_loop == COUNT * (COUNT - 1) / 2);
  CHECK(in_groups == (13 + 24) * members);
}

// The tasks that follow a detached one must wait, while their creator goes on to fulfil its event.
static int fulfil_own_event(void) {
  int number = 0, apart = 0, early;
  omp_event_handle_t event;
  omp_depend_t reads;
#pragma omp depobj(reads) depend(in : number)
#pragma omp taskgroup
  {
#pragma omp task detach(event) depend(out : number) shared(number)
    number = 1;
    for (int step = 2; step <= 3; step++) {
#pragma omp task depend(inout : number) shared(number)
      number = 10 * number + step;
    }
#pragma omp task depend(depobj : reads) shared(number)
#pragma omp task shared(number)
    number = 10 * number + 4;
#pragma omp task depend(out : apart) shared(apart)
    apart = 1;
#pragma omp taskwait depend(in : apart)
#pragma omp atomic read
    early = number;
    omp_fulfill_event(event);
  }
#pragma omp depobj(reads) destroy
  return early <= 1 && apart == 1 ? number : -1;
}

static void own_events(int threads) {
  int wrong = 0;
#pragma omp target map(wrong)
  {
    wrong += fulfil_own_event() != 1234;
#pragma omp parallel num_threads(threads) reduction(+ : wrong)
    wrong += fulfil_own_event() != 1234;
  }
  CHECK(wrong == 0);
}

// Each thread's event is fulfilled by its neighbour. The tasks are left to a barrier, and then to
// the end of the region.
static void others_events(int threads) {
  enum { MOST = 40 };
  int values[MOST] = {0}, wrong = 0, members = 0, ready[MOST] = {0};
  omp_event_handle_t events[MOST];
#pragma omp target parallel num_threads(threads) map(alloc : events) map(members, wrong)
  for (int round = 1; round <= 2; round++) {
    int me = omp_get_thread_num(), next = (me + 1) % omp_get_num_threads(), seen;
    omp_event_handle_t event;
#pragma omp task detach(event) depend(out : values[me])
    values[me] += 1;
#pragma omp task depend(inout : values[me])
    values[me] *= 10;
    events[me] = event;
#pragma omp atomic write release
    ready[me] = round;
    do {
#pragma omp atomic read acquire
      seen = ready[next];
    } while (seen != round);
    omp_fulfill_event(events[next]);
    if (round == 1) {
#pragma omp barrier
#pragma omp atomic
      wrong += values[next] != 10;
#pragma omp single
      members = omp_get_num_threads();
    }
  }
  CHECK(wrong == 0 && members >= 1);
  CHECK_EACH(i, members, values[i] == 110);
}

int main(void) {
  taskloops();
  for (int threads = 1; threads < 40; threads += 18) {
    own_data_and_icvs(threads);
    reductions(threads);
    own_events(threads);
    others_events(threads);
  }
}
