#!/bin/bash
# env.sh works in every shell, from anywhere and twice, and leaves plain GCC alone.
# shellcheck source=../lib/driver.sh
. "$SOURCE/testsuite/lib/driver.sh"

# A checkout whose build is in the default place.
mkdir -p 'a checkout/scripts'
cp "$SOURCE/scripts/env.sh" 'a checkout/scripts'
ln -s "$BUILD" 'a checkout/build'
unset OMP_LITE_BUILD

cat >session <<'END'
set -eu
. 'a checkout/scripts/env.sh'
once=$PATH,$LIBRARY_PATH
cd 'a checkout/scripts'
. ./env.sh
cd ../..
[ "$PATH,$LIBRARY_PATH" = "$once" ]
[ "$LIBRARY_PATH" = "$BUILD/specs:/mine" ]
[ -z "$(set | grep '^omp_lite')" ]
omp-lite-run --version
"$GCC" -fplugin=./omp.so -fopenmp-lite team.c
END
for shell in bash dash zsh; do
  command -v $shell || continue
  rm -f a.out
  LIBRARY_PATH=/mine $shell session
  is_lite a.out
done

OMP_LITE_BUILD=$PWD/nowhere has 'nothing is built .* run make' use_env
unset LIBRARY_PATH

"$GXX" -fopenmp team.cpp -o before
OMP_LITE_BUILD=$BUILD use_env
"$GXX" -fopenmp team.cpp -o after
cmp before after
is_on_libgomp after
