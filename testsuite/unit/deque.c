// The deque and the mutex, alone and under contention.
#include "unit.h"

enum { ITEMS = 200000, THIEVES = 3 };

static struct deque deque;
static char taken[ITEMS];
static struct mutex mutex;
static long total;
static atomic_bool finished;

static void take(char *item) {
  ++*item;
  mutex_lock(&mutex);
  total++;
  mutex_unlock(&mutex);
}

static void *thief(void *unused) {
  while (!finished) {
    int64_t position;
    char *item = deque_peek(&deque, &position);
    if (item && deque_take(&deque, position))
      take(item);
  }
  return unused;
}

static void alone(void) {
  int64_t position;
  CHECK(!deque_pop(&deque, 0) && !deque_peek(&deque, &position));
  for (int i = 0; i < DEQUE_CAPACITY; i++)
    CHECK(deque_push(&deque, &taken[i]));
  CHECK(!deque_push(&deque, taken) && !deque_pop(&deque, DEQUE_CAPACITY));
  CHECK(deque_peek(&deque, &position) == taken && deque_take(&deque, position));
  CHECK(!deque_take(&deque, position));
  for (int i = DEQUE_CAPACITY - 1; i > 0; i--)
    CHECK(deque_pop(&deque, 0) == &taken[i]);
  CHECK(deque_size(&deque) == 0);
}

int main(void) {
  alone();
  pthread_t thieves[THIEVES];
  for (int i = 0; i < THIEVES; i++)
    CHECK(pthread_create(&thieves[i], NULL, thief, NULL) == 0);
  for (int i = 0; i < ITEMS; i++) {
    CHECK(deque_push(&deque, &taken[i]));
    if (i % 7 % 3 == 0)
      for (char *item; (item = deque_pop(&deque, 0));)
        take(item);
  }
  for (char *item; (item = deque_pop(&deque, 0));)
    take(item);
  finished = true;
  for (int i = 0; i < THIEVES; i++)
    pthread_join(thieves[i], NULL);
  CHECK(total == ITEMS);
  for (int i = 0; i < ITEMS; i++)
    CHECK(taken[i] == 1);
}
