// A mistake in a combined directive is reported once, not by each of its leaves.
// { dg-do compile }
// { dg-additional-options "-fmax-errors=3" }
// { dg-prune-output "compilation terminated" }
int sum, other, pair[2];
void f(int y) {
#pragma omp parallel for simd lastprivate(conditional : pair) // { dg-error "'pair' must be a scalar" }
  for (int i = 0; i < 8; i++)
    ;
#pragma omp for simd reduction(inscan, + : sum, other) // { dg-error "'other' has an 'inscan'" }
  for (int i = 0; i < 8; i++) {
    sum++;
#pragma omp scan inclusive(sum)
    other++;
  }
#pragma omp teams distribute parallel for default(none) // { dg-note "enclosing 'parallel'" }
  for (int i = 0; i < 8; i++)
    y++; // { dg-error "'y' needs a data-sharing clause" }
}
