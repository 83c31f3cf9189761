// The functions between `begin declare variant` and its end are variants of those with their names.
#include "../lowering/check.h"

// clang-format off
static int pick(int value) { return value; }
int later(void);
#if __GNUC__ >= 16 // Its own parser does not declare a base function.
int only_variant(void);
#endif

#pragma omp begin declare variant match(construct = {parallel})
struct pair { int first, second; };
static const struct pair offsets = {10, 100};
__attribute__((noinline)) static int pick(int value) { return value + offsets.first; }
int later(void) { return 2; }
#if !defined __cplusplus && __GNUC__ < 16
struct single { int only; } defines_type(void) { return (struct single){4}; }
#endif

#pragma omp begin declare variant match(implementation = {vendor(gnu)})
int later(void) { return 3; }
#pragma omp end declare variant
#pragma omp end declare variant

#pragma omp begin declare variant match(device = {kind(fpga)})
This is dropped { unread }
#pragma omp end declare variant

#pragma omp begin declare variant match(device = {kind(host)})
int only_variant(void) { return 5; }
#pragma omp end declare variant

int later(void) { return 1; }

#ifdef __cplusplus
template <typename T> T twice(T value) { return value + value; }
namespace inner { int overloaded(int) { return 1; } int overloaded(double) { return 2; } }

#pragma omp begin declare variant match(construct = {parallel})
template <typename T> T twice(T value) { return value * 3; }
namespace inner { int overloaded(double) { return 4; } }
#pragma omp end declare variant

#if __GNUC__ < 16
template <int factor> class gauge {
public:
  int read(int value) const { return value; }
  int read(double) const { return -1; }
#pragma omp begin declare variant match(construct = {parallel})
  int read(int value) const { return factor * value + offset; }
public:
  static int kind() { return 2; }
#pragma omp end declare variant
  static int kind() { return 1; }
private:
  int offset = 1;
};
#endif
#endif
// clang-format on

int main(void) {
  CHECK(pick(1) == 1 && later() == 1 && only_variant() == 5);
#pragma omp parallel num_threads(2)
  CHECK(pick(1) == 11 && later() == 3);
#if !defined __cplusplus && __GNUC__ < 16
#pragma omp parallel num_threads(2)
  CHECK(defines_type().only == 4);
#endif
#ifdef __cplusplus
  CHECK(twice(2) == 4 && inner::overloaded(1.0) == 2);
#pragma omp parallel num_threads(2)
  CHECK(twice(2) == 6 && inner::overloaded(1) == 1 && inner::overloaded(1.0) == 4);
#if __GNUC__ < 16
  CHECK(gauge<3>().read(2) == 2 && gauge<3>::kind() == 1);
#pragma omp parallel num_threads(2)
  CHECK(gauge<3>().read(2) == 7 && gauge<3>().read(2.0) == -1 && gauge<4>::kind() == 2);
#endif
#endif
  return 0;
}
