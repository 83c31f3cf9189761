// { dg-do compile }
// { dg-options "-fplugin-arg-omp-Wall" }
void use(double), set(double *);
int next(void);

void correct(int n, double *a) {
  double t = 0, previous = 0, row[4];
  int k = 0;
#pragma omp parallel for private(t, previous, row)
  for (int i = 0; i < n; i++) {
    if (a[i] > 0)
      t = 1;
    else
      t = 2;
    for (int j = 0; j < 4; j++) {
      if (j > 0)
        use(previous);
      previous = row[j] = t;
    }
    use(row[0]);
  }
#pragma omp parallel private(t, k)
  {
    (void)t;
    set(&t);
    use(t);
    while ((k = next()))
      use(k);
  }
#pragma omp parallel private(t)
  {
#pragma omp single copyprivate(t)
    t = 1;
    use(t);
  }
#pragma omp parallel private(t)
  {
#pragma omp simd lastprivate(t)
    for (int i = 0; i < n; i++)
      t = a[i];
    use(t);
  }
#pragma omp parallel private(t)
  {
#pragma omp task shared(t)
    t = 1;
#pragma omp taskwait
    use(t);
  }
#pragma omp parallel for firstprivate(t) lastprivate(t) private(k)
  for (int i = 0; i < n; i++) {
#pragma omp atomic read
    k = n;
    t += k + sizeof previous;
  }
}
