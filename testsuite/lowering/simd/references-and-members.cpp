// Loops vectorise with references and data members in their clauses, and in templates.
// { dg-do compile }
// { dg-additional-options "-O2 -fdump-tree-vect-details" }

template <typename Value> void add_squares(const Value *cells, int n, Value &sum) {
#pragma omp simd reduction(+ : sum)
  for (int i = 0; i < n; i++)
    sum += cells[i] * cells[i];
}

template void add_squares(const float *, int, float &);

struct Accumulator {
  double product;
  void multiply(const double (&cells)[101]);
};

void Accumulator::multiply(const double (&cells)[101]) {
#pragma omp simd reduction(* : product)
  for (double cell : cells)
    product *= cell;
}

// { dg-final { scan-tree-dump-times {vectorized [1-9] loops in function} 2 vect } }
