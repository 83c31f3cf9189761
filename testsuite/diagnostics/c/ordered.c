// The places and clauses of the ordered directive.
// { dg-do compile }
void work(void);

void blocks(void) {
#pragma omp for // { dg-note "enclosing 'for'" }
  for (int i = 0; i < 8; i++) {
#pragma omp ordered // { dg-error "must be closely nested in a loop with an ordered clause" }
    work();
#pragma omp ordered simd // { dg-error "with simd must be directly inside a simd loop" }
    work();
  }
#pragma omp for ordered
  for (int i = 0; i < 8; i++) {
#pragma omp task // { dg-note "enclosing 'task'" }
#pragma omp ordered // { dg-error "'ordered' cannot be closely nested inside 'task'" }
    work();
  }
#pragma omp for ordered(1) // { dg-note "enclosing 'for'" "" { target gcc<13 } }
  for (int i = 0; i < 8; i++)
#pragma omp ordered // { dg-error "needs a depend clause in a loop whose ordered clause has a number" "" { target gcc<13 } }
    work();
#pragma omp simd // { dg-note "enclosing 'simd'" }
  for (int i = 0; i < 8; i++)
#pragma omp ordered threads simd // { dg-error "threads and simd needs a worksharing simd loop" }
    work();
}

void dependences(int x) {
#pragma omp for ordered
  for (int i = 0; i < 8; i++) {
#pragma omp ordered depend(source) // { dg-error "directly inside a loop with 'ordered.N.'" "" { target gcc<13 } }
  }
#pragma omp for ordered(2)
  for (int i = 0; i < 8; i++)
    for (int j = 0; j < 8; j++) {
#pragma omp ordered depend(sink : i - 1) // { dg-error "must name each of the 2 ordered loops" }
#pragma omp ordered depend(sink : j, i - 1) // { dg-error "expected 'i', the variable of loop 1, in place of 'j'" }
#pragma omp ordered depend(in : x) // { dg-error "on 'ordered' must be 'source' or 'sink'" }
#pragma omp ordered depend(source) depend(sink : i - 1, j) // { dg-error "must be the only clause" }
    }
#pragma omp task depend(source) // { dg-error "belong on 'ordered' only" }
  work();
#pragma omp taskwait depend(mutexinoutset : x) // { dg-error "cannot have a 'mutexinoutset'" }
}
