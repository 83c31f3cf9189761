#!/bin/bash
# omp-lite-run puts a program built by stock GCC on our runtime.
# shellcheck source=../lib/driver.sh
. "$SOURCE/testsuite/lib/driver.sh"

run=$BUILD/bin/omp-lite-run

is_run_on_lite() {
  runs_on 3 "$@"
  has "a.out .* to .*/drop-in/libgomp.*GOMP_parallel" env LD_DEBUG=bindings "$@"
}

"$GCC" -fopenmp team.c
is_run_on_lite "$run" ./a.out
has "^.$(realpath "$BUILD/lib/drop-in")/libgomp.so.1" "$run" --preload ldd a.out

# An RPATH beats the library path, so then the runtime is preloaded.
mkdir own
cp "$("$GCC" -print-file-name=libgomp.so)" own/libgomp.so.1
"$GCC" -fopenmp team.c "-Wl,--disable-new-dtags,-rpath,$PWD/own"
is_run_on_lite "$run" ./a.out
is_run_on_lite "$run" --preload env ./a.out
lacks LD_PRELOAD "$run" env
ln -s "$(command -v env)" python3
has LD_PRELOAD "$run" ./python3

[[ $("$run" -- printf '[%s]' 'a  b' '' --help) == '[a  b][][--help]' ]]
has ':/mine$' env LD_LIBRARY_PATH=/mine "$run" printenv LD_LIBRARY_PATH
has '^42$' sh -c "'$run' sh -c 'exit 42'; echo \$?"

has "^omp-lite-run $VERSION\$" "$run" --version
has '^Usage: omp-lite-run' "$run" --help
refuses 'no program to run' "$run"
refuses "unknown option '--fast'" "$run" --fast ./a.out
refuses 'missing: not found' "$run" ./missing
