#!/bin/bash
# An installation works after it is moved, from a path with awkward characters.
# shellcheck source=../lib/install.sh
. "$SOURCE/testsuite/lib/install.sh"

prefix="$PWD/it's 100% a (new) place"
install_and_move "$prefix"
export PATH=$prefix/bin:$PATH

for pair in gcc:team.c g++:team.cpp "gfortran-$GCC_MAJOR:team.f90"; do
  "omp-lite-${pair%:*}" -fopenmp -O2 -flto "${pair#*:}"
  uses_runtime_in "$prefix/lib" a.out
done
omp-lite-gcc -fopenmp -static team.c
runs_on 3 ./a.out

has "place/lib/omp-lite/include/omp-tools.h" omp-lite-gcc -fopenmp -E -include omp-tools.h team.c
has "omp_get_interop_int" omp-lite-gcc -fopenmp -E -include omp.h team.c
omp-lite-gcc -fopenmp -### team.c 2>commands
if grep -F -e "$SOURCE/" -e "$BUILD/" -e 'first place' commands; then false; fi

# Through a link from elsewhere, as with stow or update-alternatives.
ln -s "$prefix/bin/omp-lite-gcc" cc
./cc -fopenmp team.c
uses_runtime_in "$prefix/lib" a.out

"$GCC" -fopenmp team.c
has 'a.out .* to .*place/lib/omp-lite/drop-in/.*GOMP_parallel' env LD_DEBUG=bindings omp-lite-run ./a.out
lacks 'ld\.so' omp-lite-run --preload ./a.out
has 'libgomp-lite\.so\.1' omp-lite-run --preload cat /proc/self/maps
