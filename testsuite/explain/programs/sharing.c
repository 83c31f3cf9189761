int own;
#pragma omp threadprivate(own)
double global;
void use(int);

double combined(int n, double *restrict a, double *restrict b) {
  double sum = 0, t;
  int last, step = 0, i;
#pragma omp parallel for simd lastprivate(last) linear(step) reduction(+ : sum) private(t)
  for (i = 0; i < n; i++) {
    t = a[i] * b[i];
    a[i] = t;
    sum += t + global;
    last = step++;
  }
  return sum + last;
}

void tasks(int n) {
  int table[100] = {0};
#pragma omp parallel default(shared)
  {
    int mine = own;
    static int calls;
#pragma omp single
#pragma omp task
    use(mine + table[n] + calls);
  }
}

static void scale(double *a, int n, int factor) {
#pragma omp parallel for schedule(dynamic)
  for (int i = 0; i < n; i++)
    a[i] *= factor;
}

void offloaded(double *a, int n) {
  double table[4] = {0};
  scale(a, n, 3);
#pragma omp target teams distribute parallel for map(to : a[ : n])
  for (int i = 0; i < n; i++)
    table[i % 4] = a[i];
#pragma omp parallel master taskloop grainsize(4)
  for (int i = 0; i < n; i++)
    use(table[i]);
}
