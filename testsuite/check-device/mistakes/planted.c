// See main.c.
#include <omp.h>
#include <stdlib.h>

enum { N = 100 };

static double *ones(int count) {
  double *a = malloc(count * sizeof *a);
  for (int i = 0; i < count; i++)
    a[i] = 1;
  return a;
}

#pragma omp declare target
static double total(const double *a, int count) {
  double sum = 0;
  for (int i = 0; i < count; i++)
    sum += a[i];
  return sum;
}

static void fill(double *a, int count, double value) {
  for (int i = 0; i < count; i++)
    a[i] = value;
}

static double scale = 1;
static double *table;
#pragma omp end declare target

static double linked[N];
#pragma omp declare target link(linked)

#pragma omp declare target
static double total_of_linked(void) {
  return total(linked, N);
}
#pragma omp end declare target

// ---- Results that are lost ----

// planted to_for_tofrom right 200 wrong 100
double to_for_tofrom(int wrong) {
  double *a = ones(N);
  if (wrong) {
    // report: the target region's results in 'a' were never copied back \(800 bytes, mapped at @+0
#pragma omp target teams distribute parallel for map(to : a [0:N])
    for (int i = 0; i < N; i++)
      a[i] *= 2;
  } else {
#pragma omp target teams distribute parallel for map(tofrom : a [0:N])
    for (int i = 0; i < N; i++)
      a[i] *= 2;
  }
  return total(a, N);
}

// planted one_of_two_results_lost right 500 wrong 300
double one_of_two_results_lost(int wrong) {
  double *a = ones(N), *b = ones(N);
  // lite-report: .*results in 'b' were never copied back .*mapped at @+0
#pragma omp target data map(a [0:N]) map(to : b [0:N])
  {
#pragma omp target
    for (int i = 0; i < N; i++) {
      a[i] *= 2;
      b[i] = 3;
    }
#pragma omp target update from(b [0:N]) if (!wrong)
  }
  return total(a, N) + total(b, N);
}

// planted updated_copy_read_by_host right 500 wrong 300
double updated_copy_read_by_host(int wrong) {
  double *a = ones(N), *b = ones(N);
  if (wrong) {
    // lite-report: the target region's results in 'b' were never copied back
#pragma omp target map(a [0:N]) map(to : b [0:N])
    for (int i = 0; i < N; i++)
      b[i] += a[i] *= 2;
    return total(a, N) + total(b, N);
  }
#pragma omp target map(a [0:N], b [0:N])
  for (int i = 0; i < N; i++)
    b[i] += a[i] *= 2;
  return total(a, N) + total(b, N);
}

// planted deleted_without_update right 500 wrong 100
double deleted_without_update(int wrong) {
  double *a = ones(N);
#pragma omp target enter data map(to : a [0:N])
  // report: .*results in 'a' were never copied back .*mapped at @-2 and unmapped at @+3\)
#pragma omp target
  fill(a, N, 5);
#pragma omp target update from(a [0:N]) if (!wrong)
#pragma omp target exit data map(delete : a [0:N])
  return total(a, N);
}

// planted inner_from_does_nothing right 400 wrong 100
double inner_from_does_nothing(int wrong) {
  double *a = ones(N);
#pragma omp target data map(to : a [0:N])
  if (wrong) {
    // report: the target region's results in 'a' were never copied back
#pragma omp target map(from : a [0:N])
    fill(a, N, 4);
  } else {
#pragma omp target map(always, from : a [0:N])
    fill(a, N, 4);
  }
  return total(a, N);
}

// planted scalar_mapped_to right 100 wrong 0
double scalar_mapped_to(int wrong) {
  double *a = ones(N), sum = 0;
  for (int repeat = 0; repeat < 3; repeat++)
    if (wrong) {
      // report: the target region's results in 'sum' were never copied back \(8 bytes
#pragma omp target map(to : a [0:N], sum)
      sum = total(a, N);
    } else {
#pragma omp target map(to : a [0:N]) map(from : sum)
      sum = total(a, N);
    }
  return sum;
}

// planted scalar_is_firstprivate right 100 wrong 0
double scalar_is_firstprivate(int wrong) {
  double *a = ones(N), sum = 0;
  if (wrong) {
#pragma omp target map(to : a [0:N])
    sum = total(a, N);
  } else {
#pragma omp target map(to : a [0:N]) map(from : sum)
    sum = total(a, N);
  }
  return sum;
}

// planted half_copied_back right 200 wrong 150
double half_copied_back(int wrong) {
  double *a = ones(N);
#pragma omp target data map(to : a [0:N])
  {
#pragma omp target
    fill(a, N, 2);
#pragma omp target update from(a [0:wrong ? N / 2 : N])
  }
  return total(a, N);
}

// ---- Values that never reach the device ----

// planted from_for_tofrom right 200 wrong nan
double from_for_tofrom(int wrong) {
  double *a = ones(N);
  if (wrong) {
#pragma omp target map(from : a [0:N])
    fill(a, N, a[0] + 1);
  } else {
#pragma omp target map(tofrom : a [0:N])
    fill(a, N, a[0] + 1);
  }
  return total(a, N);
}

// planted from_partly_written right 150 wrong nan
double from_partly_written(int wrong) {
  double *a = ones(N);
#pragma omp target map(from : a [0:wrong ? N : N / 2])
  fill(a, N / 2, 2);
  return total(a, N);
}

// planted stale_on_device right 700 wrong 100
double stale_on_device(int wrong) {
  double *a = ones(N), sum;
#pragma omp target data map(to : a [0:N])
  {
    fill(a, N, 7);
#pragma omp target update to(a [0:N]) if (!wrong)
#pragma omp target map(to : a [0:N]) map(from : sum)
    sum = total(a, N);
  }
  return sum;
}

// planted host_write_overwritten right 900 wrong 100
double host_write_overwritten(int wrong) {
  double *a = ones(N);
#pragma omp target data map(tofrom : a [0:N])
  {
    fill(a, N, 9);
#pragma omp target update to(a [0:N]) if (!wrong)
  }
  return total(a, N);
}

// planted variable_not_updated right 6 wrong 1
double variable_not_updated(int wrong) {
  double seen;
  scale = 6;
#pragma omp target update to(scale) if (!wrong)
#pragma omp target map(from : seen)
  seen = scale;
  return seen;
}

// planted variable_not_fetched right 8 wrong 1
double variable_not_fetched(int wrong) {
#pragma omp target
  scale = 8;
#pragma omp target update from(scale) if (!wrong)
  return scale;
}

// planted link_only_allocated right 200 wrong nan
double link_only_allocated(int wrong) {
  double sum;
  fill(linked, N, 2);
#pragma omp target data map(alloc : linked)
  {
#pragma omp target update to(linked) if (!wrong)
#pragma omp target map(from : sum)
    sum = total_of_linked();
  }
  return sum;
}

// ---- Pointers ----

// planted pointer_not_mapped right 100 wrong stops
double pointer_not_mapped(int wrong) {
  double *a = ones(N), *b = ones(N), sum = 0;
#pragma omp target data map(to : b [0:N]) if (!wrong)
  // report: the target region used the pointer 'b', but what it points to is not mapped$
#pragma omp target teams distribute parallel for map(to : a [0:N]) map(sum) reduction(+ : sum)
  for (int i = 0; i < N; i++)
    sum += a[i] * b[i];
  return sum;
}

// planted pointer_to_stack right 2 wrong stops
double pointer_to_stack(int wrong) {
  double value = 1, *p = &value;
#pragma omp target data map(value) if (!wrong)
  // report: the target region used the pointer 'p', but
#pragma omp target
  *p = 2;
  return value;
}

// planted pointer_for_elements right 100 wrong stops
double pointer_for_elements(int wrong) {
  double *a = ones(N), sum;
  if (wrong) {
    // report: the target region used the pointer 'a', but
#pragma omp target map(to : a) map(from : sum)
    sum = total(a, N);
  } else {
#pragma omp target map(to : a [0:N]) map(from : sum)
    sum = total(a, N);
  }
  return sum;
}

struct grid {
  int count;
  double *weights, *cells;
};

// planted shallow_copy right 100 wrong stops
double shallow_copy(int wrong) {
  struct grid grid = {N, ones(N), ones(N)};
  double sum;
  if (wrong) {
    // report: the target region used the pointer 'grid.cells', but
#pragma omp target map(to : grid) map(from : sum)
    sum = total(grid.cells, grid.count);
  } else {
#pragma omp target map(to : grid, grid.cells [0:N]) map(from : sum)
    sum = total(grid.cells, grid.count);
  }
  return sum;
}

// planted rows_not_mapped right 100 wrong stops
double rows_not_mapped(int wrong) {
  double *rows[] = {ones(N), ones(N), ones(N)}, sum;
  if (wrong) {
    // report: the target region used the pointer at byte 16 of 'rows', but
#pragma omp target map(to : rows) map(from : sum)
    sum = total(rows[2], N);
  } else {
    double *row = rows[2];
#pragma omp target map(to : row [0:N]) map(from : sum)
    sum = total(row, N);
  }
  return sum;
}

// planted variable_holds_host_address right 100 wrong stops
double variable_holds_host_address(int wrong) {
  double *a = ones(N), sum;
#pragma omp target data map(to : a [0:N])
  {
    table = a;
#pragma omp target update to(table)
#pragma omp target if (!wrong)
    table = a;
    // report: the target region used the pointer 'table', but
#pragma omp target map(from : sum)
    sum = total(table, N);
  }
  return sum;
}

// planted host_address_as_device_pointer right 300 wrong stops
double host_address_as_device_pointer(int wrong) {
  double *own = omp_target_alloc(N * sizeof *own, 0), *p = wrong ? ones(N) : own, sum;
  // report: the target region used the pointer 'p', which holds a host address
#pragma omp target is_device_ptr(p) map(from : sum)
  {
    fill(p, N, 3);
    sum = total(p, N);
  }
  omp_target_free(own, 0);
  return sum;
}

// planted device_address_on_host right 1 wrong stops
double device_address_on_host(int wrong) {
  double *a = ones(N), first;
  // report: .*: the host used a device address, of 'a' \(800 bytes, mapped at @+0\)
#pragma omp target data map(to : a [0:N]) use_device_ptr(a)
  if (wrong)
    first = *(volatile double *)a;
  else
    omp_target_memcpy(&first, a, sizeof first, 0, 0, omp_get_initial_device(), 0);
  return first;
}

// planted kept_after_unmapping right 100 wrong stops
double kept_after_unmapping(int wrong) {
  double *a = ones(N), *kept, sum;
#pragma omp target enter data map(to : a [0:N])
#pragma omp target data use_device_ptr(a)
  kept = a;
#pragma omp target exit data map(release : a [0:N]) if (wrong)
  // report: the target region used 'a' \(800 bytes, mapped at @-5\) after it was unmapped at @-2
#pragma omp target is_device_ptr(kept) map(from : sum)
  sum = total(kept, N);
#pragma omp target exit data map(release : a [0:N])
  return sum;
}

// planted copy_to_host_address right 1 wrong 0
double copy_to_host_address(int wrong) {
  double *host = ones(N), *device = omp_target_alloc(N * sizeof *host, 0), first = 0;
  // report: .*a copy of 800 bytes uses 0x[0-9a-f]+, which is not a device address
  if (omp_target_memcpy(wrong ? host : device, host, N * sizeof *host, 0, 0, 0, 1) == 0)
    omp_target_memcpy(&first, device, sizeof first, 0, 0, 1, 0);
  omp_target_free(device, 0);
  return first;
}

// ---- Sections ----

// planted section_too_short right 100 wrong stops
double section_too_short(int wrong) {
  double *a = ones(N), sum;
  // report: the target region used byte 792, past the end of 'a' \(792 bytes, mapped at @+0\)
#pragma omp target map(to : a [0:N - wrong]) map(from : sum)
  sum = total(a, N);
  return sum;
}

// planted section_starts_late right 200 wrong stops
double section_starts_late(int wrong) {
  double *a = ones(N);
  // report: the target region wrote byte -8, before the start of 'a' \(792 bytes
#pragma omp target map(from : a [wrong:N - wrong])
  fill(a, N, 2);
  return total(a, N);
}

// planted halo_not_mapped right 2 wrong nan
double halo_not_mapped(int wrong) {
  double *a = ones(N), sum;
#pragma omp target map(to : a [wrong:N - wrong]) map(from : sum)
  sum = a[0] + a[1];
  return sum;
}

// planted allocated_in_elements right 100 wrong stops
double allocated_in_elements(int wrong) {
  double *p = omp_target_alloc(wrong ? N : N * sizeof *p, 0), sum;
  // report: the target region used byte 112, past the end of memory from omp_target_alloc \(100 b
#pragma omp target is_device_ptr(p) map(from : sum)
  {
    fill(p, N, 1);
    sum = total(p, N);
  }
  omp_target_free(p, 0);
  return sum;
}

// ---- Mappings that are left ----

// planted never_unmapped right 0 wrong 0
double never_unmapped(int wrong) {
  for (int i = 0; i < 3; i++) {
    double *row = ones(N);
    // report: 'row' is still mapped at exit \(2400 bytes in 3 mappings\)$
#pragma omp target enter data map(to : row [0:N])
#pragma omp target exit data map(release : row [0:N]) if (!wrong)
  }
  return 0;
}

// planted entered_twice right 200 wrong 100
double entered_twice(int wrong) {
  double *a = ones(N);
  // report: 'a' is still mapped at exit \(800 bytes\), and its results were never copied back
#pragma omp target enter data map(to : a [0:N])
#pragma omp target enter data map(to : a [0:N]) if (wrong)
#pragma omp target
  fill(a, N, 2);
#pragma omp target exit data map(from : a [0:N])
  return total(a, N);
}
