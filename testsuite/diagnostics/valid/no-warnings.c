// The code that the plugin generates gives GCC's own warnings nothing to find.
// { dg-do compile }
// { dg-additional-options "-Wall -Wextra" }
#include <omp.h>
void use(int);
void fill(int *);

int assigned_only_inside(int n, const int *cells) {
  int i, scratch, last, found = -1, result, by_task, by_section;
#pragma omp parallel private(scratch)
  {
    int ticket;
#pragma omp for schedule(dynamic) lastprivate(last) lastprivate(conditional : found)
    for (i = 0; i < n; i++) {
      last = scratch = cells[i];
      if (scratch)
        found = i;
    }
#pragma omp single copyprivate(ticket)
    result = ticket = 1;
    use(ticket);
#pragma omp sections lastprivate(by_section)
    {
      by_section = 1;
#pragma omp section
      by_section = 2;
    }
  }
#pragma omp task shared(by_task)
  by_task = 1;
#pragma omp taskwait
  return last + found + result + by_task + by_section;
}

int every_kind_of_loop(int n, const int *cells) {
  int i, j, a, b, c, d, position = 0;
#pragma omp simd lastprivate(a) linear(position)
  for (i = 0; i < 8; i++)
    a = cells[position++];
#pragma omp parallel for simd collapse(2) lastprivate(b)
  for (i = 0; i < n; i++)
    for (j = 0; j < i; j++)
      b = cells[j];
#pragma omp taskloop lastprivate(c)
  for (i = 0; i < n; i++)
    c = cells[i];
#pragma omp target teams distribute parallel for lastprivate(d) map(to : cells[:n])
  for (i = 0; i < n; i++)
    d = cells[i];
#pragma omp parallel for ordered(2)
  for (i = 0; i < n; i++)
    for (j = 0; j < n; j++) {
#pragma omp ordered depend(sink : i - 1, j)
      use(j);
#pragma omp ordered depend(source)
    }
  return a + b + c + d;
}

void sections_of_arrays(int n) {
  int bins[8] = {0}, sized[n];
  fill(sized);
#pragma omp parallel for reduction(+ : bins[4 : 2], sized[1 : n - 1])
  for (int i = 1; i < n; i++)
    bins[4 + i % 2] += sized[i]++;
#pragma omp taskgroup task_reduction(+ : bins[6 : 2])
#pragma omp task in_reduction(+ : bins[6 : 2])
  bins[7]++;
#pragma omp target map(bins[5 : 3])
  bins[7]++;
  fill(bins);
}

void prefix_sums(int n, int *cells) {
  int sum = 0;
#pragma omp parallel for simd reduction(inscan, + : sum)
  for (int i = 0; i < n; i++) {
    sum += cells[i];
#pragma omp scan inclusive(sum)
    cells[i] = sum;
  }
}

void named_only_in_clauses(int threads, int chunk, int n, char *tokens) {
  omp_event_handle_t event;
#pragma omp parallel for num_threads(threads) schedule(guided, chunk)
  for (int i = 0; i < n; i++) {
  }
#pragma omp task depend(out : tokens[4]) depend(iterator(k = 0 : 4), in : tokens[k]) detach(event)
  use(*tokens);
  omp_fulfill_event(event);
#pragma omp taskwait
}

int in_a_switch(int way) {
  switch (way) {
  case 0:
#pragma omp parallel
#pragma omp sections
  {
    use(0);
#pragma omp section
    {
#pragma omp cancel sections
    }
  }
    // fall through
  case 1:
#pragma omp critical
    use(1);
    break;
  default:
#pragma omp parallel
    switch (way) {
    case 2: use(2); // fall through
    case 3: use(3);
    }
  }
  return way;
}
