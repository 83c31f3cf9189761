// A loop's length is estimated before its region only from what is the same there.
#include <cassert>

struct share {
  int parts = 0;
  share() = default;
  share(const share &) : parts(2) {}
};

[[gnu::noipa]] static void fill(int *cells, int n, share &own) {
#pragma omp parallel for firstprivate(own)
  for (int i = 0; i < n / own.parts; i++)
    cells[i] = 1;
}

int main() {
  int cells[8] = {};
  share original;
  fill(cells, 8, original);
  assert(cells[3] == 1 && cells[4] == 0);
}
