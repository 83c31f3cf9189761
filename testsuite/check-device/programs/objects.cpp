// A variable that code initialises, and exceptions, though no constructor runs on the device.
#include <cstdio>
#include <unistd.h>

static int nine() noexcept {
  return getpid() > 0 ? 9 : 0;
}

#pragma omp declare target
int computed = nine();
int plain;

static void throw_and_catch() {
  try {
    throw computed;
  } catch (int thrown) {
    std::printf("%d %d\n", thrown, plain);
  }
}
#pragma omp end declare target

int main() {
  plain = 4;
#pragma omp target
  throw_and_catch();
}
