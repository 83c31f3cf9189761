// Virtual calls on objects that a region constructs, `new`, and `assert`.

#include "gpu.h"

struct Shape {
  virtual ~Shape() = default;
  virtual int area(int side) const = 0;
};

struct Square : Shape {
  int area(int side) const override {
    return side * side;
  }
};

struct Strip : Shape {
  int width;
  explicit Strip(int width) : width(width) {}
  int area(int side) const override {
    return side * width;
  }
};

int main() {
  int sum = 0, expected = 0;
#pragma omp target teams distribute parallel for reduction(+ : sum)
  for (int i = 0; i < 100; i++) {
    Square square;
    Shape *strip = new Strip(3), *volatile chosen = i % 2 ? strip : &square;
    assert(chosen->area(1) >= 1);
    sum += chosen->area(i);
    delete strip;
  }
  for (int i = 0; i < 100; i++)
    expected += i * (i % 2 ? 3 : i);
  CHECK(sum == expected);
}
