// The C cases as C++, and copies of classes and references, give no warning.
// { dg-do compile }
// { dg-additional-options "-Wall -Wextra" }
#include "no-warnings.c"

struct buffer {
  buffer();
  buffer(const buffer &);
  buffer &operator=(const buffer &);
  ~buffer();
  int size;
  int measure(int &scratch, const int (&cells)[4]);
};

int buffer::measure(int &scratch, const int (&cells)[4]) {
  buffer first, last, several[2];
#pragma omp parallel for private(scratch, several) firstprivate(first) lastprivate(last) \
    reduction(+ : size)
  for (int cell : cells) {
    scratch = cell + several[1].size;
    size += scratch;
    last = first;
  }
#pragma omp taskloop firstprivate(several) lastprivate(scratch)
  for (int i = 0; i < 4; i++)
    scratch = [&] { return several[i % 2].size + first.size; }();
  return last.size;
}
