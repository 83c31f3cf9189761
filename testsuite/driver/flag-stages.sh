#!/bin/bash
# -fopenmp-lite at each stage of a build.
# shellcheck source=../lib/driver.sh
. "$SOURCE/testsuite/lib/driver.sh"

use_env
lite=("$GCC" -fplugin=./omp.so -fopenmp-lite)

"${lite[@]}" -c team.c
"${lite[@]}" team.o -o separate
is_lite separate
# A link needs no plugin.
"$GCC" -fopenmp-lite team.o -o link-only
is_lite link-only

"${lite[@]}" -r team.o -o partial.o
has omp_lite_parallel nm -u partial.o

"${lite[@]}" -shared -fPIC team.c -o libteam.so
# A linker with a sysroot, as conda's is, does not follow the library's run path.
"$GCC" -L. -lteam "-Wl,-rpath,$PWD,--allow-shlib-undefined" -o shared
is_lite shared libteam.so

# conda's specs add a run path even to these, and then none of them starts.
if "$GCC" -static-pie team.c && ./a.out; then
  "${lite[@]}" -static-pie team.c -o static-pie
  runs_on 3 ./static-pie
fi

"${lite[@]}" -E team.c -o team.i
grep '#pragma omp parallel' team.i
"${lite[@]}" team.i -o preprocessed
is_lite preprocessed
has "$("$GCC" -fopenmp -dM -E team.c | grep ' _OPENMP ')" "${lite[@]}" -dM -E team.c

echo '-fplugin=./omp.so -fopenmp-lite team.c' >arguments
"$GCC" @arguments -o response
is_lite response

for options in -save-temps '-O2 -flto' '-nodefaultlibs -lc' -fopenmp -lgomp; do
  # shellcheck disable=SC2086 # A list of words.
  "${lite[@]}" team.c $options
  is_lite a.out
done
