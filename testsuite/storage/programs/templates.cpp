// Prints what team.c does, if all of templates.hpp works.
#include "templates.hpp"

#include <cstdio>

int main() {
  series<int, 3> small;
  series<long, 8> large;
  small.add_to(100);
  large.add_to(100000);
  std::printf("%d threads, sum %d\n", team_size(), small.total);
  return large.total != 5000050000;
}
