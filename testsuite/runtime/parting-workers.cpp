// Workers that are let go run their thread-local destructors in their own time, as those may need a
// lock that the team's owner holds.
#include "runtime.h"

#include <mutex>
#include <thread>

static std::mutex mutex;
static int merged, used;

static thread_local struct Statistics {
  bool is_used = false;
  ~Statistics() {
    std::lock_guard<std::mutex> hold(mutex);
    merged += is_used;
  }
} statistics;

static void use_workers(int threads) {
#pragma omp parallel num_threads(threads)
  if (me() && !statistics.is_used) {
    statistics.is_used = true;
    bump(&used);
  }
}

int main() {
  {
    std::lock_guard<std::mutex> hold(mutex);
    std::thread(use_workers, 3).join();
    omp_set_max_active_levels(2);
#pragma omp teams num_teams(1) thread_limit(8)
#pragma omp parallel num_threads(4)
#pragma omp critical
    use_workers(5); // Together, too many to keep.
  }
  omp_pause_resource_all(omp_pause_soft);
  await_os_threads(1);
  CHECK(used == 2 + 4 * 4 && merged == used);
}
