// Cancellation names the construct that it is directly in.
// { dg-do compile }

void orphaned(void) {
#pragma omp cancel parallel // { dg-error "'cancel' must be directly inside a 'parallel'" }
}

void wrong_kind(void) {
#pragma omp parallel // { dg-note "enclosing 'parallel'" }
  {
#pragma omp cancel for // { dg-error "'cancel' must be directly inside a 'for'" }
#pragma omp cancel taskgroup // { dg-error "'cancel' must be directly inside a 'task'" }
#pragma omp cancellation point sections // { dg-error "point' must be directly inside a 'sections'" }
  }
}

void no_taskgroup(void) {
#pragma omp taskgroup
#pragma omp parallel // { dg-note "enclosing 'parallel'" }
#pragma omp task
  {
#pragma omp cancel taskgroup // { dg-error "'cancel' has no taskgroup to refer to" }
  }
}

void no_kind(int kind) {
#pragma omp parallel
  __builtin_GOMP_cancel(kind, 1); // { dg-error "'cancel' does not name a kind of construct" }
}
