# shellcheck shell=bash
# Each program in fixes/, patched with its fix-its, gets no warning and prints what it does serially.
# shellcheck source=../lib/driver.sh
. "$SOURCE/testsuite/lib/driver.sh"

# fixes DRIVER FILE TEXT... checks that the patched file holds each text.
fixes() {
  local compile=("$BUILD/bin/omp-lite-$1" -fplugin-arg-omp-Wall -fopenmp -fchecking "$2") text
  cp "$SOURCE/testsuite/warn/fixes/$2" .
  "$BUILD/bin/omp-lite-$1" "$2" -o serial
  "${compile[@]}" -S -fdiagnostics-generate-patch 2>messages
  sed -n '/^--- /,$p' messages | patch -p0
  for text in "${@:3}"; do
    grep -F -- "$text" "$2"
  done
  "${compile[@]}" -Werror -o parallel
  [[ $(./parallel) == "$(./serial)" ]]
}

fixes gcc clauses.c 'shared(table, scale) private(t) private(j) // A comment.' \
  'parallel for reduction(+:sum) ' 'schedule(static, 1) reduction(max:high) lastprivate(last)' \
  '    #pragma omp atomic' 'parallel firstprivate(step)' 'for reduction(+:steps)' \
  'simd safelen(3)' 'task firstprivate(number)'
fixes g++ clauses.cpp '#pragma omp atomic' 'reduction(min:low)' 'reduction(+:squares)' \
  'reduction(&&:all_positive)'
fixes gfortran clauses.f90 'SHARED(A) &' 'firstprivate(OFFSET) private(t) ! A comment.' \
  'do reduction(+:total) reduction(max:high)' 'omp atomic'
fixes gfortran fixed-form.f 'SCHEDULE(STATIC) private(k) reduction(+:total)'
