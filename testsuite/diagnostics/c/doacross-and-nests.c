// The rules on doacross, taskwait nowait, allocate, and code between collapsed loops.
// { dg-do compile }
// { dg-require-gcc 14 }
void work(int);

void doacross(int step) {
#pragma omp for ordered // { dg-note "enclosing 'for'" }
  for (int i = 0; i < 8; i++) {
#pragma omp ordered // { dg-error "cannot have a body in a loop with doacross dependences" }
    work(i);
#pragma omp ordered doacross(source:)
  }
#pragma omp for // { dg-note "enclosing 'for'" }
  for (int i = 0; i < 8; i++) {
#pragma omp ordered doacross(sink : i - 1) // { dg-error "'ordered doacross' must be directly inside" }
  }
#pragma omp parallel for ordered linear(step) // { dg-error "'step' cannot be linear in a loop with doacross" }
  for (int i = 0; i < 8; i++) {
#pragma omp ordered doacross(sink : omp_cur_iteration - 1)
  }
}

void between_loops(int skip) {
#pragma omp for collapse(2)
  for (int i = 0; i < 8; i++) {
    if (skip)
      goto inside; // { dg-error "jump out of the code between two loops" }
    for (int j = 0; j < 8; j++) {
    inside:
      work(j);
    }
  }
}

void others(void) {
#pragma omp target // { dg-note "enclosing 'target'" }
  {
    int local = 1; // { dg-error "'allocate' directive for 'local' needs an 'allocator'" }
#pragma omp allocate(local)
    work(local);
  }
#pragma omp taskwait nowait // { dg-error "'taskwait' with 'nowait' needs a 'depend' clause" }
}
