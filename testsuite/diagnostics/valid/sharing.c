// default(none) asks only for what the user can name and no clause of the directive implies.
// { dg-do compile }
#include <assert.h>
#define LOOP for (i = 0; i < 8; i++)
void use(const void *);
int own;
#pragma omp threadprivate(own)

void unnamed_and_predetermined(int n, int grid[n][n]) {
  int i, row[n];
#pragma omp parallel default(none) shared(grid, row) private(i)
  {
    static int calls;
    int local = own + calls + sizeof row;
    assert(grid[1][local]);
    use(__func__);
    use((int[]){1, 2});
#pragma omp for
    LOOP use(row);
  }
#pragma omp target defaultmap(none) map(row)
  row[0] = sizeof row;
}

void propagated(int first, int last, int sum, int step) {
  int i;
#pragma omp parallel for default(none) firstprivate(first) lastprivate(last) reduction(+ : sum)
  LOOP sum += last = first;
#pragma omp parallel for simd default(none) linear(step) lastprivate(last)
  LOOP last = step++;
#pragma omp parallel sections default(none) firstprivate(last) lastprivate(last)
  { last++; }
#pragma omp parallel master taskloop simd default(none) lastprivate(last) reduction(+ : sum)
  LOOP sum += last = i;
#pragma omp teams distribute parallel for simd default(none) firstprivate(first) lastprivate(last)
  LOOP last = first;
#pragma omp teams loop default(none) reduction(+ : sum) lastprivate(i)
  LOOP sum += i;
#pragma omp target teams distribute parallel for defaultmap(none) lastprivate(last) reduction(+ : sum)
  LOOP sum += last = i;
#pragma omp distribute simd linear(i)
  LOOP;
}

void shared_enough(int *cells) {
  static int sum;
  int i;
#pragma omp for reduction(+ : sum, cells[:4])
  LOOP sum += cells[i % 4]++;
#pragma omp single copyprivate(cells, own)
  cells += ++own;
#pragma omp parallel for reduction(task, + : sum)
  LOOP sum++;
#pragma omp for collapse(2)
  LOOP for (int j = 0; j < 2 * i; j += 2);
}
