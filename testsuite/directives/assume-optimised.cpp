// The optimiser uses what `holds` says, and no code is left of it.
// { dg-do compile { target O2 } }
// { dg-additional-options "-ftree-vectorize -fdump-tree-optimized -fdump-tree-vect-details" }

bool unknown(int);
void impossible();

int in_a_region(int value) {
  int picked = 0;
#pragma omp parallel num_threads(2) firstprivate(value) reduction(+ : picked)
#pragma omp assume holds(value > 0)
  picked += value > 0 ? 1 : 12345;
  return picked;
}

void beside_a_call(int value) {
#pragma omp assume holds(value > 0 && unknown(value))
  if (value <= 0)
    impossible();
}

static inline bool is_digit(int value) {
  return value >= 0 && value < 10;
}

template <int Limit> void through_a_call(int value) {
#pragma omp assume holds(is_digit(value))
  if (value > Limit)
    impossible();
}
template void through_a_call<9>(int);

void in_a_loop(float *__restrict a, const float *__restrict b) {
  for (int i = 0; i < 92; i++)
#pragma omp assume holds(b[i] > 0)
    a[i] += b[i];
}

// { dg-final { scan-tree-dump-not "12345|impossible|unknown|is_digit" optimized } }
// { dg-final { scan-tree-dump {vectorization_factor = 4, niters = 92} vect } }
