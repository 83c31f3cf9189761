#!/bin/bash
# Regions in a C++20 header unit.
# shellcheck source=../lib/storage.sh
. "$SOURCE/testsuite/lib/storage.sh"

options=(-std=c++20 -fmodules-ts -fopenmp -O2 -fchecking)
sed -i -e 's/#include "templates.hpp"/import "templates.hpp";/' \
  -e 's/#include <cstdio>/extern "C" int printf(const char *, ...);/; s/std:://' templates.cpp
cp templates.hpp text.hpp

# build COMPILER
build() {
  rm -rf gcm.cache
  cp text.hpp templates.hpp
  "$1" "${options[@]}" -fmodule-header templates.hpp || return
  echo '#error The header unit was not used.' >templates.hpp
  "$1" "${options[@]}" templates.cpp
}

# Where GCC cannot itself read its directives back, there is nothing to lower.
build "$GXX" || exit 77
build omp-lite-g++
is_lite a.out
