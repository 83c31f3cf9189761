// { dg-do compile }
// { dg-options "-fplugin-arg-omp-Wall" }
#include <omp.h>

void work(int);

void mistakes(int n) {
#pragma omp parallel
  {
    int id = omp_get_thread_num();
    if (id == 0) {
      work(0);
#pragma omp barrier // { dg-warning "only some threads of the team reach this 'barrier'" }
    }
    if (id % 2) {
#pragma omp for // { dg-warning "reach this 'for'" }
      for (int i = 0; i < n; i++)
        work(i);
    }
    if (id < omp_get_num_threads() / 2) {
      work(1);
    } else {
#pragma omp single // { dg-warning "reach this 'single'" }
      work(2);
    }
    for (int i = 0; i < id; i++) {
#pragma omp barrier // { dg-warning "reach this 'barrier'" }
    }
    switch (id) {
    case 0: {
#pragma omp barrier // { dg-warning "reach this 'barrier'" }
    }
    }
  }
}

void orphaned(void) {
  if (omp_get_thread_num() != 0)
    return;
  work(0);
#pragma omp barrier // { dg-warning "reach this 'barrier'" }
}

void first_two(void) {
#pragma omp parallel
  {
    int id = 0;
    id = omp_get_thread_num();
    if (id < 2) {
#pragma omp barrier // { dg-warning "reach this 'barrier'" }
    }
  }
}
