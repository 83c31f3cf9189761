// { dg-do compile }
// { dg-options "-fplugin-arg-omp-Wall" }
void use(double);

double mistakes(int n, double *a, double scale) {
  double sum = 0, table[4] = {1, 2, 3, 4};
  int offset = 3, last = 0, carried = 0;
#pragma omp parallel for private(scale)
  for (int i = 0; i < n; i++)
    a[i] *= scale; // { dg-warning "'scale' is read before it is set" }
#pragma omp parallel for private(sum)
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      sum += a[j]; // { dg-warning "'sum' is read before" }
#pragma omp parallel private(offset)
  {
    use(offset); // { dg-warning "'offset' is read before" }
    offset = 1;
  }
#pragma omp parallel for lastprivate(last)
  for (int i = 0; i < n; i++)
    last = last + i; // { dg-warning "'last' is read before" }
#pragma omp parallel for private(table)
  for (int i = 0; i < n; i++)
    a[i] = table[i % 4]; // { dg-warning "'table' is read before" }
#pragma omp parallel private(carried)
#pragma omp for
  for (int i = 0; i < n; i++) {
    a[i] = carried; // { dg-warning "'carried' is read before" }
    carried = i;
  }
#pragma omp parallel private(n)
#pragma omp for
  for (int i = 0; i < n; i++) // { dg-warning "'n' is read before" }
    a[i] = 0;
#pragma omp task private(a)
  a[0] = 1; // { dg-warning "'a' is read before it is set: the private copy of this 'task'" }
  return sum + last;
}
