#include <cstdlib>

__attribute__((noipa)) static void keep(const void *address, long value) {
  if (!address && value < 0)
    std::abort();
}

struct Name {
  int id;
  explicit Name(int id) : id(id) {}
  Name(const Name &other) : id(other.id + 1) {}
};

namespace physics {
template <typename T> struct Body {
  T mass = 40;
  int steps = 3;

  __attribute__((noipa)) void move(T &distance, const T &speed) {
    Name name(1);
#pragma omp parallel firstprivate(steps, name) reduction(+ : distance) num_threads(1)
    {
      steps++;
      distance += speed * mass;
      keep(&name, steps); // stop
      // gdb backtrace 1 => #0 (0x\w+ in )?physics::Body<long int>::move\W.*classes.cpp:25
      // gdb0g print this->mass => 40
      // gdb0g print mass => 40
      // gdb0g print steps => 4
      // gdb0g print name => {id = 2}
      // gdb0g print distance + 0 => 80
      // gdb print speed + 0 => 2
      // gdb locals => distance name speed steps this
      keep(this, distance + speed + steps);
    }
  }
};
} // namespace physics

__attribute__((noipa)) static int captures(int by_copy) {
  int by_reference = 11, values[] = {5, 6, 7};
  auto work = [&, by_copy ]() __attribute__((noipa)) {
#pragma omp parallel for
    for (int value : values) {
      keep(&by_reference, value); // stop if value == 7
      // gdb print by_copy => 8
      // gdb print by_reference + 0 => 11
      // gdb0 locals => (__for_\w+ )*by_copy by_reference value values
      keep(&by_reference, by_copy + value);
    }
  };
  work();
  Name name(4);
#pragma omp task firstprivate(name)
  {
    keep(&name, by_copy); // stop
    // gdb backtrace 1 => #0 (0x\w+ in )?captures\W.*classes.cpp:56
    // gdb0g print name => {id = 5}
    // gdb0g locals => by_copy name
    keep(&name, by_copy);
  }
  return by_reference;
}

int main() {
  physics::Body<long> body;
  long distance = 0;
  body.move(distance, 2);
  captures(8);
}
