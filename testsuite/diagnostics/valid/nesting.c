// Nestings, branches and calls that resemble forbidden ones.
// { dg-do compile }
#include <omp.h>
void work(void);
int omp_my_own_routine(void);
int own;
#pragma omp threadprivate(own)

void behind_a_new_team(void) {
#pragma omp critical(outer)
#pragma omp parallel
  {
#pragma omp barrier
#pragma omp single
#pragma omp critical(inner)
    work();
  }
}

void branches_within(int way) {
#pragma omp for
  for (int i = 0; i < 8; i++) {
    switch (way) {
    case 0: continue;
    case 1: goto last;
    default:
#pragma omp task
      while (1)
        if (i)
          break;
    }
  last:
    work();
  }
}

void restricted_regions(int *count) {
#pragma omp teams
  *count = omp_get_num_teams() + omp_get_team_num() + omp_my_own_routine();
#pragma omp simd
  for (int i = 0; i < 8; i++) {
#pragma omp atomic
    ++*count;
#pragma omp ordered simd
    work();
#pragma omp simd
    for (int j = 0; j < 8; j++)
      work();
  }
#pragma omp task untied
#pragma omp parallel
  own++;
}

void orphans(void) {
#pragma omp ordered
  work();
#pragma omp distribute
  for (int i = 0; i < 8; i++)
    work();
#pragma omp task
  {
#pragma omp cancel taskgroup
  }
}

void earlier_sinks(void) {
#pragma omp for ordered(2)
  for (int i = 8; i > 0; i -= 2)
    for (int j = 0; j < 8; j++) {
#pragma omp ordered depend(sink : i + 2, j + 1) depend(sink : i, j - 1)
#pragma omp ordered depend(source)
    }
}
