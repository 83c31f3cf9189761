// A threadprivate object whose constant initialiser holds its own address.
// { dg-additional-options "-std=c++20" }
#include "../lowering/check.h"

#include <string>

struct ring {
  ring *next = this;
  int weight = 7;
};

static std::string label = "short";
static ring lone, pair[2];
#pragma omp threadprivate(label, lone, pair)

// These only have the same name, so they are still set before any constructor runs.
namespace other {
extern ring lone;
static const ring *const seen_early = lone.next;
ring lone;
} // namespace other

int main() {
#pragma omp parallel num_threads(3)
  {
    CHECK(label == "short" && lone.next == &lone && lone.weight == 7 && pair[1].next == &pair[1]);
    label[0] = static_cast<char>('0' + omp_get_thread_num());
#pragma omp barrier
    CHECK(label[0] == '0' + omp_get_thread_num() && other::lone.next == other::seen_early);
  }
  CHECK(other::seen_early == &other::lone);
}
