#!/bin/bash
# The ways in which a tool is found, and refused.
set -euxo pipefail

cat >tool.c <<'END'
#include <omp-tools.h>
#include <stdio.h>
static int initialize(ompt_function_lookup_t lookup, int device, ompt_data_t *data) {
  printf("%s starts;", NAME);
  return ACCEPTS > 1;
}
static void finalize(ompt_data_t *data) { printf("%s ends;", NAME); }
ompt_start_tool_result_t *ompt_start_tool(unsigned version, const char *runtime) {
  static ompt_start_tool_result_t tool = {initialize, finalize, ompt_data_none};
  return ACCEPTS ? &tool : NULL;
}
END
cat >main.c <<'END'
#include <stdio.h>
int main(void) {
  int count = 0;
#pragma omp parallel num_threads(2) reduction(+ : count)
  count++;
  printf("%d;", count);
}
END
lite=("$BUILD/bin/omp-lite-gcc" -fopenmp -fchecking)
"${lite[@]}" -c main.c
"${lite[@]}" main.o -o main
"$GCC" -fopenmp main.c -o stock
for tool in declines=0 fails=1 good=2 other=2; do
  name=${tool%=*}
  "$GCC" -I"$SOURCE/include" -fPIC -c -DNAME="\"$name\"" -DACCEPTS="${tool#*=}" tool.c -o "$name.o"
  "$GCC" -shared "$name.o" -o "lib$name.so"
done
echo '#include <omp-tools.h>' | "$GCC" -std=c89 -pedantic-errors -I"$SOURCE/include" -fsyntax-only -x c -
echo '#include <omp-tools.h>' | "$GXX" -std=c++98 -pedantic-errors -I"$SOURCE/include" -fsyntax-only -x c++ -

prints() {
  [[ $(env "${@:2}" 2>errors) == "$1" ]]
}

good='good starts;2;good ends;'
prints '2;' ./main
prints "$good" OMP_TOOL_LIBRARIES=./libgood.so ./main
prints "$good" OMP_TOOL_LIBRARIES=./libgood.so "$BUILD/bin/omp-lite-run" ./stock
prints "$good" OMP_TOOL_LIBRARIES=./none.so::libm.so.6:./libdeclines.so:./libgood.so:./libother.so ./main
[[ ! -s errors ]]
prints "$good" OMP_TOOL_LIBRARIES=$'./none.so : ./libgood.so\r' ./main
prints "$good" LD_PRELOAD=./libgood.so OMP_TOOL_LIBRARIES=./libother.so ./main
prints "$good" LD_PRELOAD=./libdeclines.so OMP_TOOL_LIBRARIES=./libgood.so ./main
prints 'fails starts;2;' OMP_TOOL_LIBRARIES=./libfails.so:./libgood.so ./main
prints '2;' OMP_TOOL=' Disabled' LD_PRELOAD=./libgood.so ./main
prints '2;' OMP_TOOL_LIBRARIES=./none.so ./main
grep 'no tool from OMP_TOOL_LIBRARIES was started: ./none.so' errors

prints "$good" OMP_TOOL_VERBOSE_INIT=STDERR OMP_TOOL_LIBRARIES=./libdeclines.so:./libgood.so ./main
grep 'libdeclines.so has a tool, which declined' errors
grep 'the tool is active' errors
prints '2;' OMP_TOOL_VERBOSE_INIT=log ./main
grep 'no tool is active' log

"${lite[@]}" main.o good.o -o within
prints "$good" ./within
"${lite[@]}" main.o -Wl,--no-as-needed ./libgood.so -o linked
prints "$good" ./linked
"${lite[@]}" -static main.o good.o -o static
prints "$good" ./static
