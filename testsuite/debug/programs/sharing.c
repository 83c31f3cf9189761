#include <stdlib.h>

int counter = 5;
#pragma omp threadprivate(counter)

struct point {
  int x, y;
};

__attribute__((noipa)) static void keep(const void *address, long value) {
  if (!address && value < 0)
    abort();
}

__attribute__((noipa)) static long loop(int n, int scale, double *restrict out) {
  int table[3] = {10, 20, 30}, first = 7, scratch, written = 0;
  struct point origin = {1, 2};
  long sum = 100;
#pragma omp parallel for firstprivate(first) private(scratch) reduction(+ : sum) copyin(counter)
  for (int i = 0; i < n; i++) {
    scratch = i * scale;
    sum += scratch;
    if (i == 1)
      written = 9;
    keep(table, i); // stop if i == 1
    // gdb backtrace 1 => #0 (0x\w+ in )?loop\W.*sharing.c:25
    // gdb0 print n => 4
    // gdb0 print scale => 3
    // gdb print table => {10, 20, 30}
    // gdb0 print origin => {x = 1, y = 2}
    // gdb print first => 7
    // gdb print scratch => 3
    // gdb print sum => 3
    // gdb0 print written => 9
    // gdb print counter => 5
    // gdb0 print out[0] => 13
    // gdb locals => first i n origin out scale scratch sum table written
    // gdb0 info locals => (?!.*optimized).*
    // gdb0 next => .*out.i. = .*
    // gdb0 next => .*for .int i = 0.*
    out[i] = scratch + table[i % 3] + first + origin.x + counter - 10 + n - 4;
  }
  return sum + written;
}

__attribute__((noipa)) static void sized(int n, double grid[n][n]) {
  int shared_row[n], own_row[n], large[5000], counts[4] = {0};
  for (int i = 0; i < n; i++)
    shared_row[i] = own_row[i] = large[i] = i + 1;
#pragma omp parallel firstprivate(own_row, large) reduction(+ : counts) num_threads(1)
  {
    own_row[0] = 8;
    counts[2] += shared_row[1] + grid[1][1];
    keep(own_row, n); // stop
    // gdb0 print shared_row => {1, 2, 3}
    // gdb0 print own_row => {8, 2, 3}
    // gdb0 print *grid => {0, 4, 0}
    // gdb print large[2] => 3
    // gdb print counts => {0, 0, 6, 0}
    // gdb locals => counts grid large n own_row shared_row
    keep(large, counts[2]);
  }
}

__attribute__((noipa)) static int tasks(int depth) {
  int result = 0, pair[2] = {3, 4};
#pragma omp parallel
#pragma omp single
  {
    static volatile int factor = 2;
    int inner = depth * factor;
#pragma omp task shared(result) firstprivate(pair)
    {
      result = inner + pair[1];
      keep(pair, depth); // stop
      // gdb backtrace 1 => #0 (0x\w+ in )?tasks\W.*sharing.c:75
      // gdb0g print factor => 2
      // gdb print inner => 12
      // gdb print depth => 6
      // gdb print result => 16
      // gdb print pair => {3, 4}
      // gdb locals => depth inner pair result
      keep(&result, inner + depth);
    }
  }
  return result;
}

__attribute__((noipa)) static int others(int n, int *data) {
  int last = 0, base = 50;
#pragma omp target teams distribute parallel for map(data[:n]) lastprivate(last) collapse(2)
  for (int row = 0; row < 2; row++)
    for (int column = 0; column < n / 2; column++) {
      last = data[row * 2 + column] = base + row;
      keep(data, column); // stop if row == 1 && column == 1
      // gdb0g print last => 51
      // gdb0g print base => 50
      // gdb0g print data[3] => 51
      // gdb0 locals => base column data last row
      keep(data, base + last + row + column);
    }
  return last;
}

int main(void) {
  double out[4], grid[3][3] = {{0, 4}, {0, 4}};
  int data[4];
  loop(4, 3, out);
  sized(3, grid);
  tasks(6);
  others(4, data);
}
