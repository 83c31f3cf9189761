// Code that compiles, but cannot do what it says.
// { dg-do compile }

void cancelled_loops(void) {
#pragma omp for nowait
  for (int i = 0; i < 8; i++) {
#pragma omp cancel for // { dg-warning "'for' construct with 'nowait' should not be cancelled" }
  }
#pragma omp for ordered
  for (int i = 0; i < 8; i++) {
#pragma omp cancel for // { dg-warning "'for' construct with 'ordered' should not be cancelled" }
  }
}

void sinks(void) {
#pragma omp for ordered(1)
  for (int i = 0; i < 8; i += 2) {
#pragma omp ordered depend(sink : i - 1) // { dg-warning "not a multiple of the step of 'i'" }
#pragma omp ordered depend(sink : i + 2) // { dg-warning "waits for a later iteration" }
#pragma omp ordered depend(source)
  }
#pragma omp for ordered(1)
  for (int i = 8; i > 0; i--) {
#pragma omp ordered depend(sink : i - 1) // { dg-warning "waits for a later iteration" }
#pragma omp ordered depend(source)
  }
}

int conditional_iterator(void) {
  int i;
#pragma omp parallel for lastprivate(conditional : i) // { dg-warning "no effect on iteration variable 'i'" }
  for (i = 0; i < 8; i++)
    ;
  return i;
}

void on_device(int x) {
#pragma omp target
  {
#pragma omp target update to(x) // { dg-warning "'target update' inside a target region is unspec" }
  }
}
