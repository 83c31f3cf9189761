// `program WHAT` tries one way in which the device's process could show through.
#include <assert.h>
#include <errno.h>
#include <omp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#pragma omp declare target
static int value = 1;

static int descend(volatile char *above) {
  volatile char frame[512] = {above[0]};
  return above[1] ? 0 : descend(frame) + frame[2];
}
#pragma omp end declare target

__attribute__((constructor(101))) static void count_starts(void) {
  FILE *starts = fopen("starts", "a");
  fputs("started\n", starts);
  fclose(starts);
}

static void say_goodbye(void) {
  puts("goodbye");
}

static void print_in_order(void) {
  for (int i = 0; i < 2; i++) {
    printf("host %d, ", i);
#pragma omp target
    printf("device %d, ", i);
  }
  puts("end");
}

static int add_on_device(int *cell, int amount) {
  int sum;
#pragma omp target map(always, from : cell [0:1]) map(from : sum)
  sum = (*cell += amount) + (value += amount);
  return sum;
}

static void fork_with_data(void) {
  int cell = 10, status;
#pragma omp target enter data map(to : cell)
  assert(add_on_device(&cell, 1) == 13);
  if (fork() == 0) {
    print_in_order();
    exit(add_on_device(&cell, 20));
  }
  assert(wait(&status) > 0 && WEXITSTATUS(status) == 53);
  assert(wait(&status) < 0 && errno == ECHILD);
  assert(add_on_device(&cell, 1) == 15);
#pragma omp target exit data map(delete : cell)
}

static void end_in_region(char how) {
  atexit(say_goodbye);
  pid_t host = getpid();
#pragma omp target parallel num_threads(2)
  if (omp_get_thread_num() == omp_get_num_threads() - 1) {
    printf("%d\n", getpid());
    switch (how) {
    case 'e': exit(7);
    case 'a': abort();
    case 'f': raise(SIGFPE); break;
    case 'd': raise(SIGKILL); break;
    case 'o': descend((char[2]){0}); break;
    case 'k': kill(host, SIGKILL), pause();
    default: break;
    }
  }
}

int main(int argc, char **argv) {
  assert(argc == 2 && chdir("/") == 0);
  if (strcmp(argv[1], "print") == 0)
    print_in_order();
  else if (strcmp(argv[1], "child") == 0)
    fork_with_data();
  else
    end_in_region(argv[1][0]);
  return 0;
}
