// As under libgomp, workers' thread-local destructors do not run after static objects are gone.
#include <cstdlib>
#include <omp.h>

static struct Registry {
  bool alive = true;
  ~Registry() {
    *static_cast<volatile bool *>(&alive) = false;
  }
} registry;

static thread_local struct Entry {
  int uses = 0;
  ~Entry() {
    if (!registry.alive)
      abort();
  }
} entry;

int main() {
#pragma omp parallel num_threads(3)
  entry.uses++;
  return entry.uses != 1;
}
