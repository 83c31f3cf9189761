// Threads, parallel regions, teams and target regions.
// { dg-additional-options "-D_GNU_SOURCE -rdynamic" }
#include <pthread.h>
#include <sys/wait.h>

#include "recorder.h"

void GOMP_parallel_start(void (*fn)(void *), void *data, unsigned threads);
void GOMP_parallel_end(void);

static void old_style(void *unused) {
  (void)unused;
  if (me() == 0)
    say("body");
}

static void *another_thread(void *unused) {
#pragma omp parallel num_threads(2)
  opaque(0);
  EXPECT("initial-thread initial1/1( parallel2( implicit0/2( join( ) ) )");
  return unused;
}

int main(void) {
  start();
#pragma omp parallel num_threads(2)
  EXPECT(me() ? "worker implicit1/2(" : "parallel2( implicit0/2(");
  EXPECT("join( ) ) )");

#pragma omp parallel num_threads(2)
  {
    EXPECT(me() ? "join( ) ) implicit1/2(" : "parallel2( implicit0/2(");
#pragma omp barrier
    EXPECT("barrier( )");
#pragma omp parallel num_threads(3)
    say("inner");
    EXPECT("parallel3( implicit0/1( inner join( ) ) )");
  }
  events();

  GOMP_parallel_start(old_style, NULL, 2);
  old_style(NULL);
  GOMP_parallel_end();
  EXPECT("parallel2( implicit0/2( body join( ) ) )");

  omp_set_num_threads(1);
#pragma omp teams num_teams(2)
  say("team");
  EXPECT("league2( initial0/2( team teams( ) ) initial1/2( team teams( ) ) )");
  omp_set_num_threads(4);
#pragma omp teams num_teams(5)
#pragma omp parallel
  opaque(0);
  events();

  int x = 0;
#pragma omp target map(tofrom : x)
  x++;
  EXPECT("target-task1,undeferred 0-switch-1 target( initial1/1( ) ) 1-complete-0");
#pragma omp target data map(x)
  {
#pragma omp target update to(x)
  } EXPECT("enter( ) update( ) exit( )");

  int before = peek(&threads_ended);
  pthread_t thread;
  pthread_create(&thread, NULL, another_thread, NULL);
  pthread_join(thread, NULL);
  CHECK(threads_ended == before + 2);

  omp_pause_resource_all(omp_pause_soft);
  CHECK(threads_ended == threads_begun - 1 && implicit_tasks_open == 1);
#pragma omp parallel num_threads(2)
  opaque(0);
  if (fork() == 0) { // The child keeps the tool, but not the worker.
    threads_ended++, implicit_tasks_open--;
    events();
#pragma omp parallel num_threads(2)
    EXPECT(me() ? "worker implicit1/2(" : "parallel2( implicit0/2(");
    return 0;
  }
  int status;
  CHECK(wait(&status) > 0 && status == 0);
}
