// Under -fopenmp-lite, a tool also hears of the constructs that need no call of the runtime.
// { dg-do run { target lite } }
// { dg-additional-options "-D_GNU_SOURCE" }
#include "recorder.h"

static void loops(void) {
  static int sum, sums[2];
#pragma omp for
  for (int i = 0; i < 10; i++)
    opaque(i);
  EXPECT("static10( ) closing( )");
#pragma omp for schedule(static, 2) nowait
  for (int i = 0; i < 3; i++)
    opaque(i);
  EXPECT("static3( )");
#pragma omp barrier
  EXPECT("barrier( )");
#pragma omp for reduction(+ : sum)
  for (int i = 0; i < 4; i++)
    sum += i;
  EXPECT("static4( ) reduction( ) closing( )");
#pragma omp for reduction(inscan, + : sum)
  for (int i = 0; i < 2; i++) {
    sum += i;
#pragma omp scan inclusive(sum)
    sums[i] = sum;
  }
  EXPECT("static2( extra( ) extra( ) ) closing( )");
  CHECK(sums[1] == 7);
}

int main(void) {
  start();
  set_callback(ompt_callback_mutex_acquire, NULL); // A reduction may or may not take a lock.
  set_callback(ompt_callback_mutex_acquired, NULL);
  set_callback(ompt_callback_mutex_released, NULL);
#pragma omp parallel num_threads(2)
  {
    events();
    loops();
#pragma omp master
    say("a");
    EXPECT(me() ? "" : "masked( a )");
#pragma omp flush
    EXPECT("flush");
    bool mine = false;
#pragma omp barrier
#pragma omp single nowait
    mine = true;
#pragma omp barrier
    EXPECT(mine ? "barrier( ) single1( ) barrier( )" : "barrier( ) other1( ) barrier( )");
#if __GNUC__ >= 12
#pragma omp scope
    say("a");
    EXPECT("scope1( a ) closing( )");
#endif
  }
  events();
#pragma omp teams distribute parallel for num_teams(1) num_threads(1)
  for (int i = 0; i < 5; i++)
    opaque(i);
  EXPECT("league1( initial0/1( distribute5( parallel1( implicit0/1( static5( ) join( ) ) ) ) "
         "teams( ) ) )");
}
