// Measures the area of the Mandelbrot set. Rows near the axis take far longer than the others, so
// the loop's even split of rows is an uneven split of work: docs/profile.md finds that.
#include <stdio.h>

enum { SIDE = 600, PASSES = 3 };

static unsigned char inside[SIDE][SIDE];

static int stays_bounded(double real, double imaginary, int steps) {
  double x = 0, y = 0;
  for (; steps > 0 && x * x + y * y <= 4; steps--) {
    double next_x = x * x - y * y + real;
    y = 2 * x * y + imaginary;
    x = next_x;
  }
  return steps == 0;
}

// Only the upper half is drawn, as the lower is its mirror image.
static void draw(int steps) {
#pragma omp parallel for
  for (int row = 0; row < SIDE; row++)
    for (int column = 0; column < SIDE; column++)
      inside[row][column] = stays_bounded(2.5 * column / SIDE - 2, 1.25 * row / SIDE, steps);
}

static double area(void) {
  long count = 0;
#pragma omp parallel for reduction(+ : count)
  for (int row = 0; row < SIDE; row++)
    for (int column = 0; column < SIDE; column++)
      count += inside[row][column];
  return 2 * 2.5 * 1.25 * (double)count / (SIDE * SIDE);
}

int main(void) {
  for (int pass = 1; pass <= PASSES; pass++) {
    draw(100 * pass);
    printf("%d steps: area %.4f\n", 100 * pass, area());
  }
}
