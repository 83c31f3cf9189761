// Malformed stripe, split, fuse and apply, and the clauses of tasks.
// { dg-do compile }
#define LOOP for (int i = 0; i < n; i++) work(i);
void work(int);

void malformed(int n) {
#pragma omp stripe // { dg-error "expected a 'sizes' clause" }
  LOOP
#pragma omp split counts(1, 2) // { dg-error "expected 'omp_fill'" }
  LOOP
#pragma omp split counts(omp_fill, omp_fill) // { dg-error "only one 'omp_fill'" }
  LOOP
#pragma omp for
#pragma omp split counts(1, omp_fill) // { dg-error "generates 0 loops" }
  LOOP
#pragma omp fuse looprange(2, 2) // { dg-error "within the 2 loops" }
  { LOOP LOOP }
#pragma omp fuse
  { LOOP work(0); } // { dg-error "expected a 'for' loop or" }
#pragma omp tile sizes(2) apply(reverse) // { dg-error "which loops it is for" }
  LOOP
#pragma omp tile sizes(2) apply(tiles : reverse) // { dg-error "'grid' or 'intratile'" }
  LOOP
#pragma omp tile sizes(2) apply(grid : reverse, reverse) // { dg-error "expected 1 directive" }
  LOOP
#pragma omp tile sizes(2) apply(grid(2) : reverse) // { dg-error "from 1 to 1" }
  LOOP
#pragma omp tile sizes(2) apply(grid : simd) // { dg-error "a loop transformation or 'nothing'" }
  LOOP
#pragma omp unroll full apply(reverse) // { dg-error "expected 'partial'" }
  LOOP
#pragma omp for collapse(2)
  for (int i = 0; i < n; i++) {
    int n = i; // { dg-error "'n' is set between two collapsed loops" "" { target gcc<14 } }
    for (int j = 0; j < n; j++) // { dg-prune-output "perfectly nested|bound in intervening code" }
      work(j);
  }
#pragma omp taskgraph untied // { dg-error "expected a clause of 'taskgraph'" }
#pragma omp task threadset(all) // { dg-error "'omp_team' or 'omp_pool'" }
  work(0);
#pragma omp parallel threadset(omp_pool) // { dg-error "expected .*clause|not valid" }
  work(0);
}
