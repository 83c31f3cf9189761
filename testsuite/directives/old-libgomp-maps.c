// The entries that the libgomp of an older GCC does not know are refused, and the others are not.
// { dg-do compile { target libgomp } }
// { dg-require-gcc-before 14 }
void refused(int n, int rows[4][4]) {
#pragma omp target update to(rows [0:n] [1:2])
#pragma omp target update to(present : n) // { dg-message "sorry.*present needs" }
}
