// Runs regions while the loader's locks are held. With MATHS it is a library that the workers call
// into, with PLUGIN one whose constructor and destructor have regions, and with HOST the program
// that loads that. Otherwise it is a program that lists its libraries.
// { dg-do compile }
#define _GNU_SOURCE
#include <dlfcn.h>
#include <link.h>
#include <omp.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

int work(void);

// The primary thread leaves the first call of the other library to a worker.
static inline void run_team(int threads) {
  _Atomic int done = 0;
#pragma omp parallel num_threads(threads)
  {
    while (omp_get_thread_num() == 0 && !done)
      usleep(100);
    if (!work())
      abort();
    done++;
  }
  if (done != threads)
    abort();
}

#if defined MATHS
int work(void) {
  int sum = 0;
#pragma omp parallel for schedule(dynamic) reduction(+ : sum)
  for (int i = 0; i < 100; i++)
    sum += i;
#pragma omp task shared(sum)
  sum += omp_get_num_procs() > 0;
#pragma omp taskwait
  return sum == 4951;
}
#elif defined PLUGIN
__attribute__((constructor)) static void begin(void) {
  run_team(3);
}

__attribute__((destructor)) static void end(void) {
  run_team(5);
}
#elif defined HOST
int main(void) {
  void *plugin = dlopen("./plugin.so", RTLD_LAZY);
  return !plugin || dlclose(plugin);
}
#else
static int run_in_walk(struct dl_phdr_info *module, size_t size, void *unused) {
  run_team(3);
  return 1;
}

static void *fork_and_run(void *status) {
  pid_t child = fork();
  if (!child) {
    alarm(20);
    run_team(3);
    _exit(0);
  }
  waitpid(child, status, 0);
  return NULL;
}

static int fork_in_walk(struct dl_phdr_info *module, size_t size, void *status) {
  pthread_t thread;
  pthread_create(&thread, NULL, fork_and_run, status);
  pthread_join(thread, NULL);
  return 1;
}

int main(void) {
  int status = -1;
  dl_iterate_phdr(fork_in_walk, &status);
  dl_iterate_phdr(run_in_walk, NULL);
  return status != 0;
}
#endif
