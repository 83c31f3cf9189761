// OpenMP 6.0's compound names, the modifiers that name a leaf, and clauses with a condition.
#include "../lowering/check.h"

// clang-format off
static void names(void) {
  int count = 0, start = 5, last = 0, squares[4];
#pragma omp parallel single num_threads(3) firstprivate(start) default(none) shared(count)
  count += omp_get_num_threads() * start++;
  CHECK(count == 15 && start == 5);
#pragma omp parallel single taskloop reduction(+ : count) lastprivate(last) num_tasks(2) num_threads(2) default(none)
  for (int i = 0; i < 4; i++)
    count += last = i;
  CHECK(count == 21 && last == 3);
#pragma omp parallel masked task filter(1) num_threads(2) final(1)
  count += omp_in_final();
#pragma omp target loop map(from : squares) reduction(+ : count)
  for (int i = 0; i < 4; i++)
    count += squares[i] = i * i;
  CHECK(count == 36 && squares[3] == 9);
#pragma omp teams parallel for num_teams(2) reduction(+ : count)
  for (int i = 0; i < 4; i++)
    count++;
  CHECK(count == 44);
}

static void modifiers(void) {
  int own = 7, sum = 0, simd = 2, step = 0;
#pragma omp parallel for num_threads(parallel : 2) collapse(for : 1) schedule(for : static, 1) reduction(parallel for, + : sum) firstprivate(parallel : own)
  for (int i = 0; i < 4; i++)
    sum += own++;
  CHECK(sum == 30 && own == 7);
  // The region has the variable, and only its threads have copies.
#pragma omp target parallel map(target : own) private(parallel : own) if(target parallel : opaque(0))
  own = 1;
#pragma omp target parallel private(target : own) shared(parallel : own) num_threads(2) map(sum)
  {
#pragma omp single
    own = 20;
#pragma omp atomic
    sum += own;
  }
  CHECK(sum == 70 && own == 7);
#pragma omp for simd linear(step : simd) schedule(simd : static) // These mean what they always did.
  for (int i = 0; i < 4; i++)
    step += simd;
  CHECK(step == 8);
}

static void conditions(int is_set) {
  int done = 0, value = 0;
#pragma omp parallel single num_threads(2)
  {
    int released = 0;
#pragma omp taskloop nogroup(is_set) untied(is_set) mergeable(0) num_tasks(1) shared(done, released)
    for (int i = 0; i < 1; i++) {
      for (int seen = !is_set; !seen;) {
#pragma omp atomic read(1) write(0) acquire(1) memscope(device)
        seen = released;
      }
      done++;
    }
    CHECK(is_set || done == 1);
#pragma omp atomic write release(1) seq_cst(0)
    released = 1;
#pragma omp taskwait
#pragma omp taskgraph nogroup(is_set) graph_reset(!is_set)
#pragma omp task shared(value)
    value++;
    CHECK(is_set || value == 1);
  }
  CHECK(done == 1 && value == 1);
}

static int count_teams(int is_wanted) {
  int asked = 0, unasked = 0;
#pragma omp teams if(is_wanted) num_teams(2 : 3) reduction(max : asked)
  asked = omp_get_num_teams();
#pragma omp target teams if(teams : is_wanted) reduction(max : unasked)
  unasked = omp_get_num_teams();
  CHECK(is_wanted ? unasked >= 1 : unasked == 1);
#pragma omp target teams distribute if(is_wanted) reduction(max : unasked)
  for (int i = 0; i < 8; i++)
    unasked = omp_get_num_teams();
  CHECK(is_wanted || unasked == 1);
  return asked;
}

static void defaults(void) {
  int scalar = 1, array[1] = {0}, *pointer = array;
#pragma omp parallel default(firstprivate : scalar) num_threads(2) proc_bind(primary)
#pragma omp masked
  array[0] = ++scalar;
  CHECK(scalar == 1 && array[0] == 2);
#pragma omp task default(shared : scalar) default(private : aggregate) affinity(scalar)
  scalar = array[0] = 3, pointer++;
#pragma omp taskwait
  CHECK(scalar == 3 && array[0] == 2 && pointer == array);
#pragma omp teams distribute parallel for default(firstprivate) num_teams(2) order(reproducible : concurrent)
  for (int i = 0; i < 4; i++)
    scalar++;
#pragma omp target default(firstprivate) defaultmap(tofrom : scalar)
  scalar += array[0]++;
#pragma omp target defaultmap(private : aggregate)
  array[0] = 9;
  CHECK(scalar == 5 && array[0] == 2);
#pragma omp parallel loop
  for (int i = 0; i < 99; i++) {
#pragma omp atomic
    scalar++;
  }
  CHECK(scalar == 104);
}

static void slowly_set(int *place, int value) {
  for (double start = omp_get_wtime(); omp_get_wtime() < start + 0.002;)
    ;
  *place = value;
}

static void taskloops_with_dependences(void) {
  int chain[5] = {0}, total = 0;
#pragma omp parallel single num_threads(3)
  {
#pragma omp task depend(out : chain[0])
    slowly_set(chain, 1);
#pragma omp taskloop nogroup grainsize(1) if(1)
    for (int i = 1; i < 5; i++) {
#pragma omp task_iteration depend(in : chain[i - 1]) depend(out : chain[i]) affinity(chain[i])
      slowly_set(&chain[i], 2 * chain[i - 1]);
    }
#pragma omp task depend(in : chain[4]) depend(out : total)
    slowly_set(&total, chain[4]);
#pragma omp taskloop transparent nogroup grainsize(1)
    for (int i = 0; i < 4; i++) {
#pragma omp task depend(inout : total)
      slowly_set(&total, total + 1);
    }
#pragma omp taskwait depend(in : total)
    CHECK(total == 20);
  }
}

static void shapes_and_objects(int n) {
  int grid[2][2] = {{0}}, *cells = grid[0], seen = 0;
  omp_depend_t object;
#pragma omp depobj init(in(grid) : object) update(inout : object)
#pragma omp parallel single num_threads(3)
  {
#pragma omp task depend(out : ([n][2])cells) affinity(([n])cells)
    slowly_set(cells, 1);
#pragma omp task depend(depobj : object)
    slowly_set(cells, 3 * cells[0]);
#pragma omp task depend(in : ([n * 2])cells)
    seen = cells[0];
  }
#pragma omp depobj destroy(object)
  CHECK(seen == 3);
}

static void loops_within_tiles(int n) {
  int owner[5][5] = {{0}};
#pragma omp parallel for collapse(4) schedule(static, 1) num_threads(2)
#pragma omp tile sizes(2, 2)
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      owner[i][j] += 1 + me();
  for (int i = 0; i < 25; i++)
    CHECK(owner[i / 5][i % 5] == 1 + i % 5 % 2);
}

// Only an item that is the same variable keeps `target` from mapping or copying one.
static void originals_under_target(void) {
  struct { int sum; } other = {3};
  int sum = 0, to = 0, start = 2, seen = 0;
#pragma omp target loop map(to : other) reduction(+ : to)
  for (int i = 0; i < 4; i++)
    to += other.sum;
#pragma omp target loop map(to : other.sum) reduction(+ : sum)
  for (int i = 0; i < 4; i++)
    sum += other.sum;
#pragma omp target parallel single map(from : seen) firstprivate(start)
  seen = start++;
  CHECK(to == 12 && sum == 12 && seen == 2 && start == 2);
}

int main(void) {
  originals_under_target();
  shapes_and_objects(opaque(2));
  loops_within_tiles(opaque(5));
  names();
  modifiers();
  conditions(opaque(0));
  conditions(opaque(1));
  CHECK(count_teams(opaque(0)) == 1 && count_teams(opaque(1)) >= 2);
  defaults();
  taskloops_with_dependences();
}
