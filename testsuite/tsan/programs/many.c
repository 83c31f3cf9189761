// Far more tasks than the sanitizer could have threads, and a race after them.
static volatile int shared;

int main(void) {
  static long slots[1000];
#pragma omp parallel num_threads(2)
#pragma omp single
  for (int round = 0; round < 50; round++) {
    for (int i = 0; i < 1000; i++)
#pragma omp task
      slots[i]++;
#pragma omp taskwait
  }
  for (int i = 0; i < 2; i++)
#pragma omp task
    shared = i; // race: after-many
}
