// A call goes to the variant whose selector best matches the constructs around it.
// { dg-do run }

#include "../check.h"

#define FUNCTION(name, value)                                                                      \
  int name(void) {                                                                                 \
    return value;                                                                                  \
  }

enum { BASE, IN_PARALLEL, IN_FOR, IN_TEAMS, IN_TARGET, LOW_SCORE, HIGH_SCORE, RULED_OUT };

FUNCTION(in_parallel, IN_PARALLEL)
FUNCTION(in_for, IN_FOR)
FUNCTION(in_teams, IN_TEAMS)
FUNCTION(in_target, IN_TARGET)
FUNCTION(low_score, LOW_SCORE)
FUNCTION(high_score, HIGH_SCORE)
FUNCTION(ruled_out, RULED_OUT)

#pragma omp declare variant(in_parallel) match(construct = {parallel})
#pragma omp declare variant(in_for) match(construct = {parallel, for})
#pragma omp declare variant(in_teams) match(construct = {teams})
FUNCTION(where, BASE)

#pragma omp declare variant(in_target) match(construct = {target})
FUNCTION(on_device, BASE)

#pragma omp declare variant(low_score) match(user = {condition(score(1) : 1)})
#pragma omp declare variant(high_score) match(implementation = {vendor(score(9) : gnu)})
#pragma omp declare variant(ruled_out) match(user = {condition(score(99) : 0)})
FUNCTION(scored, BASE)

// Only lexically enclosing constructs count.
FUNCTION(called_from_a_region, where())

int main(void) {
  CHECK(where() == BASE && on_device() == BASE && scored() == HIGH_SCORE);
#pragma omp parallel num_threads(2)
  {
    CHECK(where() == IN_PARALLEL && called_from_a_region() == BASE);
#pragma omp for
    for (int i = 0; i < 2; i++)
      CHECK(where() == IN_FOR);
  }
#pragma omp parallel for num_threads(2)
  for (int i = 0; i < 2; i++)
    CHECK(where() == IN_FOR);
#pragma omp teams num_teams(2)
  CHECK(where() == IN_TEAMS);

  // The context starts anew at a target construct.
#pragma omp parallel num_threads(2)
#pragma omp target
  CHECK(on_device() == IN_TARGET && where() == BASE);
}
