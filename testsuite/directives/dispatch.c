// dispatch adds itself to the context of one call, unless its clauses say otherwise.
#include "../lowering/check.h"

static int dispatched(int value) {
  return value + 100;
}

static int in_parallel(int value) {
  return value + 10;
}

#pragma omp declare variant(dispatched) match(construct = {dispatch})
static int pick(int value) {
  return value;
}

static int dispatched_in_parallel(int value) {
  return value + 110;
}

#pragma omp declare variant(dispatched_in_parallel) match(construct = {parallel, dispatch})
#pragma omp declare variant(in_parallel) match(construct = {parallel})
static int pick_in_team(int value) {
  return value;
}

static void only_the_call(void) {
  int result, calls = 0;
#ifndef PEER_GCC // It dispatches the argument's call too.
#pragma omp dispatch
  result = pick(pick(bump(&calls)));
  CHECK(result == 100 && calls == 1 && pick(1) == 1);
#endif
#pragma omp dispatch
  result = pick_in_team(1);
  CHECK(result == 1);
}

static void choices(bool no_variants, bool no_context) {
  int result, calls = 0;
#pragma omp dispatch novariants(no_variants) nocontext(no_context)
  result = pick(bump(&calls));
  CHECK(calls == 1 && result == (no_variants || no_context ? 0 : 100));
#pragma omp parallel num_threads(1)
#pragma omp dispatch novariants(no_variants) nocontext(no_context)
  result = pick_in_team(1);
  CHECK(result == (no_variants ? 1 : no_context ? 11 : 111));
}

int main(void) {
  only_the_call();
  for (int i = 0; i < 4; i++)
    choices(opaque(i & 1), opaque(i & 2));
}
