// Malformed loop transformations.
// { dg-do compile }
#define LOOP for (int i = 0; i < n; i++)
#define NEST LOOP for (int j = 0; j < n; j++)

void syntax(int n) {
#pragma omp tile // { dg-error "expected a 'sizes' clause before the end of the directive" }
  LOOP;
#pragma omp tile size(4) // { dg-error "expected a clause of 'tile' \\(sizes or apply\\) before 'size'" }
  LOOP;
#pragma omp tile(4) // { dg-error "expected a clause of 'tile' \\(sizes or apply\\) before '\\('" }
  LOOP;
#pragma omp tile sizes // { dg-error "expected '\\('" }
  LOOP;
#pragma omp tile sizes(4 // { dg-error "to close this '\\('" }
  LOOP;
#pragma omp tile sizes(4, ) // { dg-error "expected a size before '\\)'" }
  LOOP;
#pragma omp tile sizes(4) sizes(4) // { dg-error "only one 'sizes' clause" }
  LOOP;
#pragma omp tile sizes(none) // { dg-error "'none' undeclared" }
  LOOP;
#pragma omp unroll full(1) partial // { dg-error "cannot be both" }
  LOOP;
#pragma omp unroll full partial // { dg-error "both 'full' and 'partial'" }
  LOOP;
#pragma omp unroll partial(1, 2) // { dg-error "expected '\\)' before ','" }
  LOOP;
#pragma omp unroll 4 // { dg-error "\\(full, partial or apply\\) before '4'" }
  LOOP;
#pragma omp interchange permutation(1) // { dg-error "a second loop" }
  LOOP;
#pragma omp reverse all // { dg-error "apply. before 'all'" }
  LOOP;
}

void nests(int n) {
#pragma omp reverse
  while (n) // { dg-error "expected a 'for' loop before 'while'" }
    ;
#pragma omp tile sizes(2, 2)
  LOOP n++; // { dg-error "'tile' needs 2 perfectly nested here, before 'n'" }
#pragma omp interchange
  LOOP {
    for (int j = 0; j < n; j++)
      ;
    n++; // { dg-error "expected '\}', as 'interchange' needs a perfect nest" }
  }
#pragma omp for
#pragma omp unroll full // { dg-error "expected 'partial'" }
  LOOP;
#pragma omp for collapse(3)
#pragma omp tile sizes(2) // { dg-error "generates 2 loops, but the directive above needs 3" }
  NEST;
#pragma omp for collapse(100) // { dg-error "" "" { target gcc>=14 } }
#pragma omp reverse // { dg-error "at most 64 loops" }
  NEST; // { dg-error "" "" { target gcc<14 } }
}

void operands(int n) {
#pragma omp tile sizes(0) // { dg-error "expected a positive integer in 'sizes'" }
  LOOP;
#pragma omp tile sizes(1.5) // { dg-error "expected an integer in 'sizes', not a 'double'" }
  LOOP;
#pragma omp unroll partial(n) // { dg-error "expected a positive constant in 'partial'" }
  LOOP;
#pragma omp interchange permutation(1, 1) // { dg-error "each number from 1 to 2 once" }
  NEST;
#pragma omp interchange permutation(3, 1) // { dg-error "each number from 1 to 2 once" }
  NEST;
#pragma omp for collapse(1 + 1) // { dg-error "needs 2 loops, but the transformation generates 1" }
#pragma omp tile sizes(2)
  NEST;
}
