#!/bin/bash
# make names what is missing.
# shellcheck source=../lib/driver.sh
. "$SOURCE/testsuite/lib/driver.sh"

unset MAKEFLAGS
build=(make -C "$SOURCE" "BUILD=$PWD/build" plugin)

refuses "no compiler 'gcc-0'" "${build[@]}" TARGET_GCC=gcc-0

ln -s "$GCC" gcc
refuses 'missing package g\+\+' "${build[@]}" "TARGET_GCC=$PWD/gcc"

refuses 'missing package gcc-[0-9]+-plugin-dev' "${build[@]}" "TARGET_GCC=$GCC" \
  GCC_PLUGIN_HEADERS=/nowhere
