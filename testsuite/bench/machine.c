// The floor under any fork and join: one cache line going to another core and back.
#define _GNU_SOURCE
#include "bench.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

enum { TRIPS = 50000 };

static _Alignas(128) atomic_int ball;

struct player {
  pthread_t thread;
  int side;
};

static void *play(void *argument) {
  const struct player *player = argument;
  for (int turn = player->side; turn < 2 * TRIPS; turn += 2) {
    while (atomic_load_explicit(&ball, memory_order_acquire) != turn)
      continue;
    atomic_store_explicit(&ball, turn + 1, memory_order_release);
  }
  return NULL;
}

static void start_on_cpu(struct player *player, int cpu) {
  cpu_set_t only;
  CPU_ZERO(&only);
  CPU_SET(cpu, &only);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setaffinity_np(&attributes, sizeof only, &only);
  CHECK(pthread_create(&player->thread, &attributes, play, player) == 0);
  pthread_attr_destroy(&attributes);
}

static long round_trip(void) {
  cpu_set_t allowed;
  CHECK(sched_getaffinity(0, sizeof allowed, &allowed) == 0 && CPU_COUNT(&allowed) >= 2);
  struct player players[] = {{.side = 0}, {.side = 1}};
  atomic_store(&ball, 0);
  for (int cpu = 0, started = 0; started < 2; cpu++)
    if (CPU_ISSET(cpu, &allowed))
      start_on_cpu(&players[started++], cpu);
  pthread_join(players[0].thread, NULL);
  pthread_join(players[1].thread, NULL);
  CHECK(atomic_load(&ball) == 2 * TRIPS);
  return TRIPS;
}

const struct row machine_rows[] = {
    {"round-trip", "cache-line round trip", .run = round_trip},
    {0},
};
