// The places where an attribute that GCC lacks cannot become a pragma.
// { dg-do compile }
// { dg-require-gcc-before 14 }
[[omp::decl(threadprivate)]] int (*callback)(void); // { dg-message "sorry.*plain declaration" }
int square [[omp::decl(declare simd)]] (int); // { dg-message "sorry.*must start its declaration" }
[[omp::decl(threadprivate), gnu::used]] int count; // { dg-message "sorry.*beside another" }
