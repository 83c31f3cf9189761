// Clauses that a loop construct, or one leaf of a combined one, cannot have.
// { dg-do compile }
#define LOOP for (i = 0; i < 8; i++)
int i, j, x, pair[2];

void iteration_variables(void) {
#pragma omp for firstprivate(i) // { dg-error "variable 'i' cannot appear in a 'firstprivate'" }
  LOOP;
#pragma omp parallel for reduction(+ : i) // { dg-error "variable 'i' cannot appear in a 'reduction'" }
  LOOP;
#pragma omp for linear(i) // { dg-error "variable 'i' cannot appear in a 'linear'" }
  LOOP;
#pragma omp simd collapse(2) linear(j) // { dg-error "variable 'j' cannot appear in a 'linear'" }
  LOOP for (j = 0; j < 8; j++);
}

void last_values(void) {
#pragma omp for lastprivate(conditional : pair) // { dg-error "'pair' must be a scalar" }
  LOOP;
#pragma omp taskloop lastprivate(conditional : x) // { dg-error "'conditional' modifier on 'taskloop'" }
  LOOP;
#pragma omp distribute firstprivate(x) lastprivate(x) // { dg-error "'x' cannot be both" }
  LOOP;
#pragma omp loop bind(thread) lastprivate(x) // { dg-error "'x' cannot be lastprivate on 'loop'" }
  LOOP;
#pragma omp distribute simd linear(x) // { dg-error "'x' cannot be linear: with 'distribute'" }
  LOOP;
}

void reductions(void) {
#pragma omp parallel reduction(inscan, + : x) // { dg-error "'inscan' modifier on 'parallel'" }
  x++;
#pragma omp taskloop reduction(task, + : x) // { dg-error "'task' modifier on 'taskloop'" }
  LOOP;
#pragma omp for reduction(task, + : x) nowait // { dg-error "'task' reduction cannot be used with 'nowait'" }
  LOOP;
}

void conditions(void) {
#pragma omp parallel if (task : x) // { dg-error "'if' clause of 'parallel' names another directive" }
  x++;
}

void non_rectangular(void) {
#pragma omp for collapse(2) schedule(static) // { dg-error "'schedule' cannot be used on a non-rectangular" }
  LOOP for (j = 0; j < i; j++);
#pragma omp for collapse(2) ordered // { dg-error "'ordered' cannot be used on a non-rectangular" }
  LOOP for (j = 0; j < i; j++);
#pragma omp distribute collapse(2) dist_schedule(static) // { dg-error "'dist_schedule' cannot be used on a non-rectangular" }
  LOOP for (j = 0; j < i; j++);
#pragma omp for collapse(2) // { dg-error "step of 'j' does not divide the change in its range" }
  LOOP for (j = 0; j < i; j += 2);
}
