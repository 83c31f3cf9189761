#!/bin/bash
# omp-lite-run puts a program built by stock GCC on our runtime.
# shellcheck source=../lib/driver.sh
. "$SOURCE/testsuite/lib/driver.sh"

run=$BUILD/bin/omp-lite-run

"$GCC" -fopenmp team.c
runs_on 3 "$run" ./a.out
has "$BUILD/lib/drop-in/libgomp.so.1" "$run" ldd a.out

# An RPATH beats the library path, but not a preloaded library.
mkdir own
cp "$("$GCC" -print-file-name=libgomp.so)" own/libgomp.so.1
"$GCC" -fopenmp team.c "-Wl,--disable-new-dtags,-rpath,$PWD/own"
has own/libgomp "$run" ldd a.out
has "^.$BUILD/lib/drop-in/libgomp.so.1" "$run" --preload ldd a.out
runs_on 3 "$run" --preload ./a.out

[[ $("$run" -- printf '[%s]' 'a  b' '' --help) == '[a  b][][--help]' ]]
has ':/mine$' env LD_LIBRARY_PATH=/mine "$run" printenv LD_LIBRARY_PATH
has '^42$' sh -c "'$run' sh -c 'exit 42'; echo \$?"

has "^omp-lite-run $VERSION\$" "$run" --version
has '^Usage: omp-lite-run' "$run" --help
refuses 'no program to run' "$run"
refuses "unknown option '--fast'" "$run" --fast ./a.out
refuses 'missing: not found' "$run" ./missing
