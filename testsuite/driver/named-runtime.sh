#!/bin/bash
# Beside -fopenmp, the usual names for libgomp mean our runtime. Under any other, libgomp serves all.
# shellcheck source=../lib/driver.sh
. "$SOURCE/testsuite/lib/driver.sh"

lite=("$BUILD/bin/omp-lite-gcc" -fopenmp -O2)
archive=$("$GCC" -print-file-name=libgomp.a)
cp "$archive" renamed.a
echo 'int run_services(void); int main(void) { return run_services(); }' >main.c
"${lite[@]}" -fPIC -c main.c services.c

# Each runtime names itself in a complaint.
runs_with() {
  OMP_DYNAMIC=maybe has "^$1: " ./a.out
  grep 'all is well' output
}

for name in -l:libgomp.a "$archive" '-Wl,-Bstatic -lgomp -Wl,-Bdynamic' '-static -lgomp'; do
  read -ra words <<<"$name"
  "${lite[@]}" main.o services.o -Wl,--as-needed "${words[@]}"
  runs_with omp-lite
  lacks 'NEEDED.*libgomp' readelf -d a.out
  "${lite[@]}" "${words[@]}" main.o services.o
  runs_with omp-lite
done

for name in -l:libgomp.so.1 "$("$GCC" -print-file-name=libgomp.so)"; do
  "${lite[@]}" main.o services.o "$name"
  runs_with omp-lite
done

"${lite[@]}" -shared services.o -l:libgomp.a -o library.so
"$GCC" main.o ./library.so
runs_with omp-lite

"${lite[@]}" -Wl,--no-as-needed main.o services.o renamed.a
runs_with libgomp
