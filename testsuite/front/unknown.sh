#!/bin/bash
# The warning about a directive that nobody knows, and the ways to silence it.
# shellcheck source=../lib/driver.sh
. "$SOURCE/testsuite/lib/driver.sh"
PATH=$BUILD/bin:$PATH

cat >typo.c <<'END'
#pragma vendor thing
#pragma
void f(void) {
#pragma omp paralel for
#pragma OMP parallel
  _Pragma("omp frobnicate");
#pragma omp
#pragma omp intended // omp-lite: no-unknown-directive
}
END
check=(omp-lite-gcc -fsyntax-only typo.c)
has "typo.c:4:.*'omp paralel'; did you mean 'omp parallel'" "${check[@]}" -fopenmp
grep "typo.c:5:.*'OMP parallel'; did you mean 'omp parallel'" output
grep "typo.c:6:.*'omp frobnicate', which is unknown" output
grep "typo.c:7:.*names no directive" output
[ "$(grep -c warning: output)" = 4 ]

lacks warning "${check[@]}" -fopenmp -fplugin-arg-omp-Wno-unknown-directive
lacks warning "${check[@]}" -fopenmp -Wno-unknown-pragmas
lacks warning "${check[@]}" -fopenmp-simd
has "ignoring '#pragma omp paralel'" "${check[@]}" -fopenmp -Wall
lacks Wunknown-directive "${check[@]}" -fopenmp -Wall
refuses "error: .*'omp paralel'" "${check[@]}" -fopenmp -fplugin-arg-omp-Werror=unknown-directive
