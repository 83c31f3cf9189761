// { dg-do compile }
// { dg-additional-options "-Wall -Wextra" }
// A variable that is implicitly firstprivate, and set before it is used, draws no warning.
void use(const void *);

void task_scratch(int n) {
  char text[64];
  struct {
    int a[4];
  } record;
#pragma omp task
  {
    text[0] = record.a[0] = n;
    use(text);
    use(&record);
  }
}

void target_scratch(int n, int *a) {
  int z;
#pragma omp target map(a[ : 1])
  {
    z = n;
    a[0] = z;
  }
}
