// Data goes to the device and back when the clauses say so, and only then.

#include "gpu.h"

static void regions_run_where_asked(void) {
  for (int offload = 0; offload < 2; offload++) {
    int on_host = -1, number = -1;
#pragma omp target if (offload) map(from : on_host, number)
    {
      on_host = omp_is_initial_device();
      number = omp_get_device_num();
    }
    CHECK(on_host == !(offload && has_device()));
    CHECK(number == (on_host ? omp_get_initial_device() : omp_get_default_device()));
  }
}

static void map_kinds(void) {
  int in = 1, out = 0, both = 3, scratch = 4;
#pragma omp target map(to : in) map(from : out) map(tofrom : both) map(alloc : scratch)
  {
    scratch = 10;
    out = in + scratch;
    both += in++;
  }
  CHECK(out == 11 && both == 4);
  CHECK(has_device() ? in == 1 && scratch == 4 : in == 2 && scratch == 10);
}

static void private_copies(int n) {
  char letter = 'a';
  float ratio = 0.5F;
  double wide = 1e100, total = 0;
  struct {
    _Alignas(64) int value;
  } aligned = {7};
  int sized[n];
  for (int i = 0; i < n; i++)
    sized[i] = i;
#pragma omp target firstprivate(aligned, sized) map(from : total)
  {
    int *volatile address = &aligned.value;
    total = letter++ + ratio++ + (wide == 1e100) + aligned.value++ + sized[n - 1]++;
    total += (double)((size_t)address % 64);
  }
  CHECK(total == 'a' + 0.5 + 1 + 7 + n - 1);
  CHECK(letter == 'a' && ratio == 0.5F && aligned.value == 7 && sized[n - 1] == n - 1);
#pragma omp target defaultmap(tofrom : scalar)
  letter++;
  CHECK(letter == 'b');
}

static void array_sections(int rows, int columns) {
  int grid[rows][columns], *line = calloc(FEW, sizeof *line);
  memset(grid, 0, sizeof grid);
#pragma omp target teams distribute map(grid [1:rows - 2][:columns], line [100:rows])
  for (int i = 1; i < rows - 1; i++) {
    line[100 + i] = i;
    for (int j = 0; j < columns; j++)
      grid[i][j] = i * j;
  }
  CHECK_EACH(i, rows, line[100 + i] == i % (rows - 1));
  CHECK_EACH(i, rows, grid[i][columns - 1] == i % (rows - 1) * (columns - 1));
  free(line);
}

static void members_and_attachment(void) {
  int values[8] = {0};
  struct {
    int unmapped, count, *values;
  } list = {5, 8, values};
#pragma omp target enter data map(to : list.count, list.values, list.values[:8])
#pragma omp target map(alloc : list.count, list.values)
  for (int i = 0; i < list.count; i++)
    list.values[i] = i + 1;
#pragma omp target exit data map(from : list.values[:8]) map(release : list.count, list.values)
  CHECK(list.values == values && list.unmapped == 5);
  CHECK_EACH(i, 8, values[i] == i + 1);
}

static void counts_and_updates(void) {
  int data[2] = {1, 1}, seen = 0, device = omp_get_default_device();
#pragma omp target enter data map(to : data)
#pragma omp target enter data map(to : data)
  data[0] = data[1] = 2;
#pragma omp target update to(data [1:1])
#pragma omp target map(data) map(from : seen)
  seen = 10 * data[0]++ + data[1];
  CHECK(has_device() ? seen == 12 && data[0] == 2 : seen == 22);
  data[0] = 5;
#pragma omp target map(always, tofrom : data)
  data[1] += data[0];
  CHECK(data[1] == 7);
#pragma omp target exit data map(release : data)
  CHECK(omp_target_is_present(data, device));
#pragma omp target exit data map(delete : data)
  CHECK(omp_target_is_present(data, device) == !has_device());
}

static void device_pointers(void) {
  int device = omp_get_default_device(), host = omp_get_initial_device();
  int values[4] = {1, 2, 3, 4}, *mapped = values;
  int *buffer = omp_target_alloc(sizeof values, device);
  CHECK(!omp_target_memcpy(buffer, values, sizeof values, 0, 0, device, host));
#pragma omp target data map(values) use_device_ptr(mapped)
#pragma omp target is_device_ptr(buffer, mapped)
  for (int i = 0; i < 4; i++)
    mapped[i] *= buffer[i]++;
  CHECK_EACH(i, 4, values[i] == (i + 1) * (i + 1));
  CHECK(!omp_target_memcpy(buffer, buffer, 2 * sizeof(int), 0, 2 * sizeof(int), device, device));
  CHECK(!omp_target_memcpy(values, buffer, sizeof values, 0, 0, host, device));
  CHECK_EACH(i, 4, values[i] == 4 + i % 2);
  omp_target_free(buffer, device);
}

// Any host thread may be the one that launches, even with nothing to map.
static void deferred_regions(void) {
  int chains[8] = {0};
#pragma omp parallel num_threads(4)
  {
#pragma omp target
    (void)omp_get_team_num();
#pragma omp single
    for (int i = 0; i < 8; i++) {
#pragma omp target enter data map(to : chains [i:1]) depend(out : chains[i]) nowait
      for (int step = 1; step <= 3; step++) {
#pragma omp target map(alloc : chains [i:1]) depend(inout : chains[i]) nowait
        chains[i] = 10 * chains[i] + step;
      }
#pragma omp target exit data map(from : chains [i:1]) depend(inout : chains[i]) nowait
    }
  }
  CHECK_EACH(i, 8, chains[i] == 123);
}

int main(void) {
  regions_run_where_asked();
  map_kinds();
  private_copies(37);
  array_sections(9, 5);
  members_and_attachment();
  counts_and_updates();
  device_pointers();
  deferred_regions();
}
