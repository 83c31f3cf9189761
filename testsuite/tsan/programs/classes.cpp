// Constructors, destructors and exceptions in race-free constructs.
#include <cassert>
#include <mutex>
#include <numeric>
#include <string>
#include <vector>

using list = std::vector<int>;
#pragma omp declare reduction(join:list                                                            \
                              : omp_out.insert(omp_out.end(), omp_in.begin(), omp_in.end()))

int main() {
  list all, lengths(200);
  std::string text(100, 'x'), last;
  std::once_flag once;
#pragma omp parallel
  {
#pragma omp for reduction(join : all) lastprivate(last)
    for (int i = 0; i < 100; i++) {
      all.push_back(i);
      last = text + std::to_string(i);
    }
    std::string mine;
#pragma omp single copyprivate(mine)
    mine = last;
#pragma omp for reduction(join : all) nowait
    for (int i = 0; i < 100; i++)
      all.push_back(0);
#pragma omp single
    {
      for (int i = 0; i < 100; i++)
#pragma omp task firstprivate(mine)
        try {
          std::call_once(once, [&] { text = "y"; });
          throw mine + text;
        } catch (const std::string &caught) {
          lengths[i] = caught.size();
        }
#pragma omp taskloop firstprivate(mine) grainsize(3)
      for (int i = 100; i < 200; i++)
        lengths[i] = (mine += "z").empty() ? 0 : 103;
    }
  }
  assert(all.size() == 200 && std::accumulate(all.begin(), all.end(), 0) == 4950);
  assert(lengths == list(200, 103));
}
