// Transformations that are well formed, and mean nothing.
// { dg-do compile }

void use(int);

void not_rectangular(int n) {
#pragma omp interchange // { dg-error "'interchange' needs a rectangular nest" }
  for (int i = 0; i < n; i++)
    for (int j = i; j < n; j++)
      use(j);

#pragma omp for collapse(2)
  for (int i = 0; i < n; i++)
#pragma omp reverse // { dg-error "'reverse' needs a rectangular nest" }
    for (int j = 0; j < i; j++)
      use(j);

#pragma omp for collapse(2)
  for (int i = 0; i < n; i++)
#pragma omp tile sizes(i + 1) // { dg-error "size cannot depend on an outer loop" }
    for (int j = 0; j < n; j++)
      use(j);
}

void clauses(int n) {
#pragma omp for ordered // { dg-error "'ordered' cannot be used on loops that a transformation" }
#pragma omp reverse
  for (int i = 0; i < n; i++)
    use(i);

#pragma omp unroll full // { dg-error "number of iterations is a constant" }
#pragma omp interchange
  for (int i = 0; i < 4; i++)
    for (int j = 0; j < n; j++)
      use(j);
}
