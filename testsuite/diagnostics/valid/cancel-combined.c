// The nowait that a front end gives a combined loop is not the user's.
// { dg-do compile }
void cancelled_combined_loop(void) {
#pragma omp parallel for
  for (int i = 0; i < 8; i++) {
#pragma omp cancel for
  }
}
