// With AVX-512, a private that is indexed at run time would be scattered to by all the lanes.
// { dg-do compile }
// { dg-additional-options "-march=skylake-avx512 -ftree-vectorize -fdump-tree-all" }

typedef int quad __attribute__((vector_size(16)));
struct bins {
  int *counts;
};
void allocate_bins(struct bins *own);
#pragma omp declare reduction(+ : quad : omp_out += omp_in) initializer(omp_priv = (quad){0})
#pragma omp declare reduction(+ : struct bins : omp_out.counts[0] += omp_in.counts[0])            \
    initializer(allocate_bins(&omp_priv))

int in[1024], out[1024], table[4];

int vector_reduction(void) {
  quad seen = {0};
#pragma omp simd reduction(+ : seen)
  for (int i = 0; i < 1024; i++)
    seen[in[i]] += 1;
  return seen[0];
}

int array_reduction(void) {
  int seen[4] = {0};
#pragma omp simd reduction(+ : seen)
  for (int i = 0; i < 1024; i++)
    seen[in[i]] += 1;
  return seen[0];
}

void owning_reduction(struct bins seen) {
#pragma omp simd reduction(+ : seen)
  for (int i = 0; i < 1024; i++)
    seen.counts[in[i]] += 1;
}

static inline int through_scratch(int i) {
  int scratch[4];
  scratch[in[i] & 3] = i;
  return scratch[in[i] >> 2];
}

void inlined_array(void) {
#pragma omp simd
  for (int i = 0; i < 1024; i++)
    out[i] = through_scratch(i);
}

#pragma omp declare simd notinbranch simdlen(16)
int simd_function(int store_at, int load_from) {
  int scratch[4];
  scratch[store_at] = store_at;
  return scratch[load_from];
}

// { dg-final { scan-assembler-not {\tvp?scatter} } }
// { dg-final { scan-tree-dump {would share a private} omp_lite_safelen } }
