// No team reads a lastprivate class iterator, which the last team may already be writing.
#include "../check.h"

#include <vector>

static const void *original;

struct cursor {
  long at = 0;

  cursor() = default;
  explicit cursor(long place) : at(place) {}
  cursor(const cursor &other) : at(other.at) {
    CHECK(&other != original);
  }
  cursor &operator=(const cursor &) = default;
  cursor &operator+=(long distance) {
    at += distance;
    return *this;
  }
  cursor &operator++() {
    return *this += 1;
  }
  long operator-(const cursor &other) const {
    return at - other.at;
  }
  bool operator<(const cursor &other) const {
    return at < other.at;
  }
};

int main() {
  std::vector<int> visits(100);
  cursor i, first(10), end(100);
  original = &i;
#pragma omp teams loop num_teams(3) lastprivate(i)
  for (i = first; i < end; ++i)
    visits[i.at]++;
  CHECK(i.at == 100);
  CHECK_EACH(k, 100, visits[k] == (k >= 10));
}
