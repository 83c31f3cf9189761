// A scan directive and its loop's inscan reductions name the same variables.
// { dg-do compile }
int sum, other;

void mismatches(int *cells) {
#pragma omp for reduction(inscan, + : sum, other) // { dg-error "'other' has an 'inscan' reduction" }
  for (int i = 0; i < 8; i++) {
    sum += cells[i];
#pragma omp scan inclusive(sum)
    cells[i] = sum;
  }
#pragma omp simd reduction(inscan, + : sum)
  for (int i = 0; i < 8; i++) {
    cells[i] = sum;
#pragma omp scan exclusive(sum, other) // { dg-error "'other' is scanned, but its loop has no" }
    sum += i;
  }
#pragma omp for reduction(inscan, + : sum) linear(other) // { dg-error "'other' cannot be linear" }
  for (int i = 0; i < 8; i++) {
    sum += other++;
#pragma omp scan inclusive(sum)
    cells[i] = sum;
  }
}
