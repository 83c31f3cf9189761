// Mistakes in OpenMP 6.0's modifiers and conditions, and the forms of them that we lack.
// { dg-do compile }
void mistakes(int n, int *p) {
#pragma omp parallel for num_threads(for : 2) // { dg-error "'num_threads' is not a clause of 'for'" }
  for (int i = 0; i < n; i++)
    ;
#pragma omp for simd reduction(simd, + : n) // { dg-message "sorry.*only some leaves" }
  for (int i = 0; i < 9; i++)
    ;
#pragma omp task untied() // { dg-error "expected an expression" }
  ;
#pragma omp atomic seq_cst(n) // { dg-message "sorry.*made of literals" }
  n++;
#pragma omp flush memscope(team) // { dg-error "expected 'all', 'cgroup' or 'device'" }
#pragma omp task default(none : scalars) // { dg-error "expected 'scalar', " }
  ;
#pragma omp task default(none : scalar) default(shared : all) // { dg-error "too many 'default'" }
  ;
#pragma omp target map(self : n) // { dg-message "sorry.*'self' needs" }
  ;
#pragma omp parallel num_threads(({n + 1)) // { dg-error "this '.' has no matching" }
  ;
#pragma omp task_iteration depend(in : n) // { dg-error "at the start of the body" }
#pragma omp taskloop
  for (int i = 0; i < n; i++) {
#pragma omp task_iteration nowait // { dg-error "depend, affinity or if" }
  }
}
