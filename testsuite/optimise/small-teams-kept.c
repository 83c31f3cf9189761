// These could tell if one thread took the turns of several.
// { dg-additional-options "-fplugin-arg-omp-force -fdump-ipa-all" }
#include <assert.h>
#include <omp.h>
#include <pthread.h>

static int own;
#pragma omp threadprivate(own)

static __attribute__((noinline)) int number(void) {
  return omp_get_thread_num();
}

// Thread 1 goes first in turns, and would wait for ever.
#define HANDSHAKE(type, set, get)                                                                  \
  {                                                                                                \
    static type flag;                                                                              \
    flag = 0;                                                                                      \
    _Pragma("omp parallel num_threads(2)") if (omp_get_thread_num() == 0) {                        \
      set flag = 1;                                                                                \
    }                                                                                              \
    else for (long double seen = 0; !seen;) {                                                      \
      get seen = flag;                                                                             \
    }                                                                                              \
  }

static void waits(void) {
  HANDSHAKE(volatile int, , )
  HANDSHAKE(_Atomic int, , )
  HANDSHAKE(int, _Pragma("omp atomic write"), _Pragma("omp atomic read"))
  HANDSHAKE(long double, _Pragma("omp atomic write"), _Pragma("omp atomic read"))
  HANDSHAKE(int, _Pragma("omp critical"), _Pragma("omp critical"))
  HANDSHAKE(int, , _Pragma("omp flush"))
  int word = 0;
#pragma omp parallel num_threads(2)
  {
    int number = omp_get_thread_num(), expected = number;
    while (!__atomic_compare_exchange_n(&word, &expected, number + 1, 0, __ATOMIC_RELAXED,
                                        __ATOMIC_RELAXED))
      expected = number;
  }
  assert(word == 2);
}

static void identities(void) {
  int numbers[2], rows[2] = {0, 0};
  int *places[2];
  pthread_t threads[2];
#pragma omp parallel num_threads(2)
  places[omp_get_thread_num()] = &own;
#pragma omp parallel num_threads(2)
  numbers[omp_get_thread_num()] = number();
#pragma omp parallel num_threads(2)
  threads[omp_get_thread_num()] = pthread_self();
#pragma omp parallel num_threads(2) reduction(+ : rows)
  rows[omp_get_thread_num()]++;
#pragma omp parallel num_threads(2)
  {
    int cells[omp_get_thread_num() + 1];
    for (int i = 0; i <= omp_get_thread_num(); i++)
      cells[i] = 1;
    numbers[omp_get_thread_num()] *= cells[rows[0] - 1];
  }
  assert(places[0] != places[1] && numbers[1] == 1 && !pthread_equal(threads[0], threads[1]));
  assert(rows[0] == 1 && rows[1] == 1);
}

int main(void) {
  for (int run = 0; run < 6; run++) {
    waits();
    identities();
  }
}

// { dg-final { scan-tree-dump-not {may take turns} omp_lite_turns { target lite } } }
