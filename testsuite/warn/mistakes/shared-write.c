// { dg-do compile }
// { dg-options "-fplugin-arg-omp-Wall" }
#include <math.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

int is_prime(int);
double f(int);
double total;
struct stats {
  int count;
  double sum;
};

void inner_index(int n, double a[n][n]) {
  int i, j;
#pragma omp parallel for
  for (i = 0; i < n; i++)
    for (j = 0; j < n; j++) // { dg-warning "'j' is shared, and the iterations of this 'parallel for' update" }
      a[i][j] = 0;
}

void temporary(int n, double *a) {
  double t;
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
    t = a[i] * 2; // { dg-warning "'t' is shared" }
    a[i] = t * t;
  }
}

void temporary_under_test(int n, double *a) {
  double t;
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    if (a[i] > 0) {
      t = sqrt(a[i]); // { dg-warning "'t' is shared" }
      a[i] = t + 1;
    }
}

double reductions(int n, const double *a) {
  double sum = 0, product = 1, high = 0, low = 0, peak = 0;
  int count = 0, even = 0, all = 1;
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
    sum += f(i);             // { dg-warning "'sum' is shared" }
    product = a[i] * product; // { dg-warning "'product' is shared" }
    if (a[i] > high)
      high = a[i];                 // { dg-warning "'high' is shared" }
    low = a[i] < low ? a[i] : low; // { dg-warning "'low' is shared" }
    peak = fmax(peak, a[i]);       // { dg-warning "'peak' is shared" }
    if (is_prime(i))
      count++; // { dg-warning "'count' is shared" }
    if (i % 2 == 0)
      ++even;              // { dg-warning "'even' is shared" }
    all = all && a[i] > 0; // { dg-warning "'all' is shared" }
  }
  return sum + product + high + low + peak + count + even + all;
}

int monte_carlo(int n) {
  int hits = 0;
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
    double x = drand48(), y = drand48();
    if (x * x + y * y < 1)
      hits++; // { dg-warning "'hits' is shared" }
  }
  return hits;
}

double after_continue(int n, const double *a) {
  double sum = 0;
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
    if (a[i] < 0)
      continue;
    printf("%d\n", i);
    sum += a[i]; // { dg-warning "'sum' is shared" }
    printf("done\n");
  }
  return sum;
}

int compaction(int n, const int *in, int *out) {
  int kept = 0;
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    if (in[i] > 0)
      out[kept++] = in[i]; // { dg-warning "'kept' is shared" }
  return kept;
}

int last_value(int n, const int *a) {
  int last = 0;
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    last = a[i]; // { dg-warning "'last' is shared" }
  return last;
}

void thread_number(void) {
  int id;
#pragma omp parallel
  {
    id = omp_get_thread_num(); // { dg-warning "'id' is shared, and the threads of this 'parallel'" }
    printf("%d\n", id);
  }
}

double by_hand(int n) {
  double sum = 0;
#pragma omp parallel
  {
    int id = omp_get_thread_num(), threads = omp_get_num_threads();
    for (int i = id; i < n; i += threads)
      sum += 1.0 / (i + 1); // { dg-warning "'sum' is shared" }
  }
  return sum;
}

double partial_results(int n, const double *a) {
  double sum = 0, high = 0;
#pragma omp parallel
  {
    double mine = 0, my_high = 0;
#pragma omp for
    for (int i = 0; i < n; i++) {
      mine += a[i];
      my_high = fmax(my_high, a[i]);
    }
    sum += mine; // { dg-warning "'sum' is shared" }
    if (my_high > high)
      high = my_high; // { dg-warning "'high' is shared" }
  }
  return sum + high;
}

void indirect(int n, const double *a, double *result, struct stats *s, double *y) {
  struct stats here = {0, 0};
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
    *result += a[i]; // { dg-warning "'.result' is shared" }
    s->sum += a[i];  // { dg-warning "'s->sum' is shared" }
    here.count++;    // { dg-warning "'here.count' is shared" }
    for (int j = 0; j < n; j++)
      y[j] += a[i * n + j]; // { dg-warning "'y.\.\.\..' is shared" }
  }
  *s = here;
}

void orphaned(int n, const double *a) {
#pragma omp for
  for (int i = 0; i < n; i++)
    total += a[i]; // { dg-warning "'total' is shared" }
}

void static_local(int n) {
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
    static int calls;
    calls++; // { dg-warning "'calls' is shared" }
  }
}

double other_constructs(int n, const double *a) {
  double in_tasks = 0, in_taskloop = 0, in_teams = 0, in_lanes = 0, outer = 0;
#pragma omp parallel
#pragma omp single
  {
    for (int i = 0; i < n; i++)
#pragma omp task
      in_tasks += a[i]; // { dg-warning "'in_tasks' is shared, and the tasks" }
#pragma omp taskloop
    for (int i = 0; i < n; i++)
      in_taskloop += a[i]; // { dg-warning "'in_taskloop' is shared" }
  }
#pragma omp target teams distribute parallel for map(in_teams)
  for (int i = 0; i < n; i++)
    in_teams += i; // { dg-warning "of this 'target teams distribute parallel for'" }
#pragma omp simd
  for (int i = 0; i < n; i++)
    in_lanes += a[i]; // { dg-warning "'in_lanes' is shared" }
#pragma omp parallel for
  for (int i = 0; i < n; i++)
#pragma omp simd reduction(+ : outer)
    for (int j = 0; j < n; j++) // { dg-warning "'outer' is shared" "" { target *-*-* } .-1 }
      outer += a[i * n + j];
  return in_tasks + in_taskloop + in_teams + in_lanes + outer;
}

int in_sections(void) {
  int count = 0;
#pragma omp parallel sections
  {
#pragma omp section
    count += is_prime(3);
#pragma omp section
    count += is_prime(4); // { dg-warning "'count' is shared, and the sections" }
  }
  return count;
}
