// dispatch on C++'s calls: members, templates, references, and arguments of class type.
#include "../lowering/check.h"

#include <string>

static void dispatched_name(std::string stem, std::string &result) {
  result = stem + " dispatched";
}

#pragma omp declare variant(dispatched_name) match(construct = {dispatch})
static void name(std::string stem, std::string &result) {
  result = stem + " base";
}

static void classes(bool no_variants) {
#ifndef PEER_GCC // It crashes.
  std::string result;
#pragma omp dispatch
  name("first", result);
  CHECK(result == "first dispatched");
#pragma omp dispatch novariants(no_variants)
  name("second", result);
  CHECK(result == (no_variants ? "second base" : "second dispatched"));
  name("third", result);
  CHECK(result == "third base");
#endif
}

struct counter {
  int count = 0;
  int add_ten(int &more) {
    return count += 10 * more;
  }
#pragma omp declare variant(add_ten) match(construct = {dispatch})
  int add(int &more) {
    return count += more;
  }
};

template <bool NoContext, typename Counter> static int added(int more) {
  Counter c;
  int result;
#pragma omp dispatch nocontext(NoContext)
  result = c.add(more);
  return result;
}

static void throws_variant() {
  throw omp_get_default_device();
}

#pragma omp declare variant(throws_variant) match(construct = {dispatch})
static void throws() {}

static void device_is_restored() {
#ifndef PEER_GCC // It lets no exception out.
  int before = omp_get_default_device(), thrown = -1;
  try {
#pragma omp dispatch device(4)
    throws();
  } catch (int device) {
    thrown = device;
  }
  CHECK(thrown == 4 && omp_get_default_device() == before);
#endif
}

int main() {
  classes(opaque(0));
  classes(opaque(1));
  CHECK(added<false, counter>(2) == 20 && added<true, counter>(2) == 2);
  device_is_restored();
}
