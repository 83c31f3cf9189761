// See kernel.c.
#pragma omp declare target
int base = 1;

int plus_base(int x) {
  return x + base;
}
#pragma omp end declare target
