// A library with one region, which it also runs while it is being loaded.
static int count;

__attribute__((constructor)) void run(void) {
#pragma omp parallel
#pragma omp critical
  count++;
}
