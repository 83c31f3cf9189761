# shellcheck shell=bash
# Neither explanations, warnings nor -g change the code.
# shellcheck source=../lib/driver.sh
. "$SOURCE/testsuite/lib/driver.sh"

for file in "$SOURCE"/testsuite/{explain,debug}/programs/*; do
  case $file in
  *.c) driver=gcc ;;
  *.cpp) driver=g++ ;;
  *) driver=gfortran ;;
  esac
  compile=("$BUILD/bin/omp-lite-$driver" -fopenmp -fchecking -O2 -S "$file")
  "${compile[@]}" "$compare_debug" -o plain.s
  "${compile[@]}" -fplugin-arg-omp-{explain,explain-json,Wall} -o explained.s 2>/dev/null
  cmp plain.s explained.s
done
