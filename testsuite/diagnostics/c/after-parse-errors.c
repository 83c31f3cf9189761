// The plugin copes with what the parser leaves after its own errors, and goes on checking.
// { dg-do compile }
// { dg-prune-output "undeclared|expected integer expression|invalid controlling predicate" }
int i, sum;

void broken(int *cells) {
#pragma omp parallel for simd reduction(+ : missing1) num_threads(missing2) schedule(static, missing3)
  for (i = 0; i < 8; i++)
    sum += missing4;
#pragma omp target teams distribute parallel for map(cells[:missing5])
  for (i = 0; i < missing6; i++)
    cells[i] = 0;
#pragma omp task depend(in : cells[missing7]) if (missing8)
#pragma omp atomic
  sum += missing9;
#pragma omp taskloop simd
  while (sum) // { dg-error "(for statement|loop nest) expected" }
    sum--;
}

void still_checked(void) {
#pragma omp parallel default(none)
  sum++; // { dg-error "'sum' needs a data-sharing clause" }
}
