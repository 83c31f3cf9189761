// A loop calls the vector clone of a function that it knows only by its declaration.
// { dg-do compile }
// { dg-additional-options "-O2" }

#pragma omp declare simd uniform(scale) linear(i) notinbranch
float external(float value, float scale, int i);

void apply(float *cells, float scale, int n) {
#pragma omp simd
  for (int i = 0; i < n; i++)
    cells[i] = external(cells[i], scale, i);
}

#pragma omp declare simd simdlen(4) notinbranch
int twice(int value) {
  return 2 * value;
}

// { dg-final { scan-assembler {_ZGV.N\d+vul_external} } }
// { dg-final { scan-assembler {_ZGV.N4v_twice:} } }
