#!/bin/bash
# gcov counts the lines of every kind of region and task exactly, and a profile can be used again.
set -eux

# A line that ends in a number must run that often.
cat >counted.c <<'END'
int a[100000], t;
static void orphan(void) {
#pragma omp for
  for (int i = 0; i < 100000; i++)
    a[i]++; // 100000
}
int main(void) {
#pragma omp parallel num_threads(4)
  {
    orphan(); // 4
#pragma omp for schedule(dynamic, 7) collapse(2)
    for (int i = 0; i < 1000; i++)
      for (int j = 0; j < 100; j++)
        a[i * 100 + j]++; // 100000
#pragma omp single
    {
      a[0]++; // 1
      for (int i = 0; i < 5000; i++) {
#pragma omp task
        a[i]++; // 5000
      }
#pragma omp taskwait
#pragma omp taskloop
      for (int i = 0; i < 3000; i++)
        a[i]++; // 3000
    }
#pragma omp sections
    {
#pragma omp section
      a[1]++; // 1
#pragma omp section
      a[2]++; // 1
    }
#pragma omp critical
    t++; // 4
#pragma omp for simd reduction(+ : t)
    for (int i = 0; i < 1001; i++)
      t += a[i]; // 1001
#pragma omp for ordered
    for (int i = 0; i < 10; i++) {
#pragma omp ordered
      t++; // 10
    }
#pragma omp master
    t++; // 1
  }
#pragma omp teams distribute parallel for num_teams(2)
  for (int i = 0; i < 999; i++)
    a[i]++; // 999
#pragma omp target map(t)
  t++; // 1
#pragma omp parallel for reduction(inscan, + : t)
  for (int i = 0; i < 50; i++) {
    t += i; // 50
#pragma omp scan inclusive(t)
    a[i] = t; // 50
  }
#pragma omp parallel for
#pragma omp tile sizes(4)
  for (int i = 0; i < 50 + !t; i++)
    a[i]++; // 50
}
END

for command in 'gcc -O0' 'gcc -O2' 'g++ -O0'; do
  rm -f ./*.gcda
  read -r language level <<<"$command"
  "$BUILD/bin/omp-lite-$language" -fopenmp -fchecking "$level" --coverage counted.c -o counted
  ./counted
  "${GCC%gcc*}gcov${GCC##*gcc}" -t counted.c >counts
  awk -F: '/\/\/ [0-9]+$/ { marked++; n = split($0, word, " "); if ($1 + 0 != word[n]) wrong++ }
           END { exit wrong || marked < 17 }' counts
done

rm ./*.gcda
"$BUILD/bin/omp-lite-gcc" -fopenmp -fchecking -O2 -fprofile-generate counted.c -o counted
./counted
"$BUILD/bin/omp-lite-gcc" -fopenmp -O2 -fprofile-use -Werror -Wno-deprecated-openmp counted.c -o counted
./counted
