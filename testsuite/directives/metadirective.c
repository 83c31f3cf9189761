// A metadirective becomes the best variant that matches, whenever that can be told.
#include "../lowering/check.h"

#pragma omp requires dynamic_allocators

#define VERSION 3
enum { WIDE = 1 };

// Each variant is a team of another size.
#define CHECK_SIZE(expected, ...)                                                                  \
  do {                                                                                             \
    int size = 0;                                                                                  \
    OMP(metadirective __VA_ARGS__)                                                                 \
    bump(&size);                                                                                   \
    CHECK(size == (expected));                                                                     \
  } while (0)
#define TEAM(size) parallel num_threads(size)

// clang-format off
static void fixed_traits(void) {
  CHECK_SIZE(2, when(implementation = {vendor(gnu)} : TEAM(2)) otherwise(TEAM(3)));
  CHECK_SIZE(2, when(implementation = {dynamic_allocators} : TEAM(2)));
  CHECK_SIZE(1, when(implementation = {unified_address} : TEAM(2)));
  CHECK_SIZE(2, when(device = {kind(host, cpu)} : TEAM(2)) otherwise());
  CHECK_SIZE(1, when(device = {kind(gpu)} : TEAM(2)) otherwise(nothing));
  CHECK_SIZE(3, when(device = {arch("nvptx")} : TEAM(2)) when(device = {kind(any)} : TEAM(3)));
  CHECK_SIZE(1, when(user = {condition(VERSION > 2 && !0)} :) otherwise(TEAM(2)));
  CHECK_SIZE(3, when(implementation = {vendor(llvm)} : TEAM(2)) otherwise(TEAM(3)));
#if __GNUC__ < 15 // Its own parser stops at any `error`.
  CHECK_SIZE(2, when(user = {condition(WIDE)} : TEAM(2)) default(error));
#endif
  CHECK_SIZE(2, when(target_device = {device_num(omp_get_initial_device()), kind(host)} : TEAM(2)));
  CHECK_SIZE(1, when(target_device = {device_num(omp_get_initial_device()), kind(nohost)} : TEAM(2)));
}

static void scores(void) {
  CHECK_SIZE(2, when(user = {condition(1)} : TEAM(2)) when(implementation = {vendor(gnu)} : TEAM(3)));
  CHECK_SIZE(3, when(user = {condition(score(1) : 1)} : TEAM(2))
                when(implementation = {vendor(score(2) : gnu)} : TEAM(3)));
  CHECK_SIZE(3, when(user = {condition(score(WIDE) : opaque(1))} : TEAM(2))
                when(user = {condition(score(WIDE + 1) : opaque(1))} : TEAM(3)));
  CHECK_SIZE(3, when(device = {kind(host)} : TEAM(2))
                when(device = {kind(host)}, implementation = {vendor(gnu)} : TEAM(3)));
}

static void at_run_time(int n) {
  int tests = 0;
  CHECK_SIZE(n > 1 ? 4 : n ? 3 : 2, when(user = {condition(bump(&tests) + n > 1)} : TEAM(4))
                                    when(user = {condition(bump(&tests) && n)} : TEAM(3)) otherwise(TEAM(2)));
  CHECK(tests == (n > 1 ? 1 : 2));
}

static void constructs(void) {
  int trips = 0, alone = 0;
#pragma omp parallel num_threads(3)
#pragma omp metadirective when(construct = {teams} : distribute) when(construct = {parallel} : for)
  for (int i = 0; i < 12; i++)
    bump(&trips);
#pragma omp metadirective when(construct = {parallel} : nothing) otherwise(TEAM(2))
  bump(&alone);
  CHECK(trips == 12 && alone == 2);
  int teams = 0;
#pragma omp target map(teams)
#pragma omp metadirective when(construct = {target} : teams num_teams(2) reduction(+ : teams)) otherwise(parallel)
  teams++;
  CHECK(teams == 2);
}

static void nested(int outer, int inner) {
  int trips = 0;
  if (outer < 2)
#pragma omp metadirective when(user = {condition(outer)} : TEAM(2))
#pragma omp metadirective when(construct = {parallel}, user = {condition(inner)} : for)
    for (int i = 0; i < 5; i++) {
      static const int skipped = 2;
      if (i == skipped)
        goto next;
      bump(&trips);
    next:;
    }
  else
    trips = -1;
  CHECK(trips == (outer == 2 ? -1 : outer && !inner ? 8 : 4));
}

static void standing_alone(int waits) {
  int done = 0;
#pragma omp parallel num_threads(2)
#pragma omp single
  {
#pragma omp task shared(done)
    linger(), bump(&done);
#pragma omp metadirective when(user = {condition(waits)} : taskwait) otherwise(flush)
    int seen = peek(&done);
    CHECK(seen || !waits);
  }
}

#ifndef PEER_GCC // It has no `begin metadirective` in C.
#pragma omp begin metadirective when(implementation = {vendor(gnu)} : begin declare target)
static int on_device = 7;
#pragma omp end metadirective

static void delimited(int n) {
  int first = 0, second = 0;
#pragma omp begin metadirective when(user = {condition(n)} : TEAM(2))
  bump(&first);
#pragma omp begin metadirective when(construct = {parallel} : single)
  bump(&second);
#pragma omp end metadirective
#pragma omp end metadirective
  CHECK(first == (n ? 2 : 1) && second == 1);
#pragma omp target defaultmap(none) map(first)
  first = on_device;
  CHECK(first == 7);
}
#endif

static void in_nest(void) {
  int order[4], n = 0;
#pragma omp tile sizes(2, 1)
  for (int i = 0; i < 2; i++)
#pragma omp nothing
    for (int j = 0; j < 2; j++)
      order[n++] = 10 * i + j;
  CHECK(order[1] == 10 && order[2] == 1);
  n = 0;
#pragma omp metadirective when(user = {condition(opaque(1))} : tile sizes(2, 1))
  for (int i = 0; i < 2; i++)
    for (int j = 0; j < 2; j++)
      order[n++] = 10 * j + i;
  CHECK(order[1] == 1 && order[2] == 10);
#pragma omp metadirective when(user = {condition(opaque(1))} : parallel for num_threads(2))
#pragma omp unroll partial(2)
  for (int i = 0; i < 4; i++)
    order[i] = omp_get_thread_num();
  CHECK(order[1] == 0 && order[2] == 1);
}
// clang-format on

int main(void) {
  fixed_traits();
  scores();
  constructs();
  in_nest();
  for (int n = 0; n < 3; n++) {
    at_run_time(n);
    nested(n, 0);
    nested(n, 1);
    standing_alone(n);
#ifndef PEER_GCC
    delimited(n);
#endif
  }
  return 0;
}
