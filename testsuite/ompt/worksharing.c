// Worksharing constructs, their barriers, and reductions.
// { dg-additional-options "-D_GNU_SOURCE -rdynamic" }
#include "recorder.h"

static void alone(void) {
  int x = 0;
#pragma omp for schedule(dynamic, 4)
  for (int i = 10; i < 30; i += 2)
    opaque(i);
  EXPECT("dynamic10( chunk0+4 chunk4+4 chunk8+2 ) closing( )");
#pragma omp for schedule(guided) nowait
  for (int i = 0; i < 5; i++)
    opaque(i);
  EXPECT("guided5( chunk0+5 )");
  omp_set_schedule(omp_sched_static, 2);
#pragma omp for schedule(runtime)
  for (int i = 0; i < 3; i++)
    opaque(i);
  EXPECT("static3( chunk0+2 chunk2+1 ) closing( )");
#pragma omp sections
  {
#pragma omp section
    say("a");
#pragma omp section
    say("b");
  }
  EXPECT("sections2( section a section b ) closing( )");
#pragma omp single
  say("a");
  EXPECT("single1( a ) closing( )");
#pragma omp parallel for schedule(dynamic) num_threads(1)
  for (int i = 0; i < 2; i++)
    opaque(x);
  EXPECT("parallel1( implicit0/1( dynamic2( chunk0+1 chunk1+1 ) join( ) ) )");
}

int main(void) {
  start();
  alone();
  int singles = 0;
#pragma omp parallel num_threads(2)
  {
    int mine = -1;
    events();
#pragma omp single
    bump(&singles), mine = me();
    EXPECT(mine == me() ? "single1( ) closing( )" : "other1( ) closing( )");
#pragma omp single copyprivate(mine)
    mine = me();
    EXPECT(mine == me() ? "single1( ) extra( ) closing( )" : "other1( ) extra( ) closing( )");

#pragma omp for schedule(dynamic)
    for (int i = 0; i < 1000; i++) {
      char wanted[20];
      sprintf(wanted, "chunk%d+1", i);
      CHECK(strstr(events(), wanted));
    }
    events();

#pragma omp for ordered schedule(static, 1)
    for (int i = 0; i < 2; i++) {
      events();
#pragma omp ordered
      say("a");
      EXPECT("want-ordered got-ordered a gave-ordered");
    }
#pragma omp for ordered(1) schedule(static, 1)
    for (int i = 0; i < 2; i++) {
      events();
#pragma omp ordered depend(sink : i - 1)
#pragma omp ordered depend(source)
      EXPECT(i ? "sink=0 source=1" : "source=0");
    }
  }
  CHECK(singles == 1 && waits >= 10);
}
