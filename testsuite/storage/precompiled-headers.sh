#!/bin/bash
# Regions in a precompiled header are lowered as if it had been read as text.
# shellcheck source=../lib/storage.sh
. "$SOURCE/testsuite/lib/storage.sh"

# precompile HEADER COMMAND... leaves nothing but the precompiled form to be found.
precompile() {
  "${@:2}" "$1" -o "$1.gch"
  echo '#error The precompiled header was not used.' >"$1"
}

for case in gcc:regions.h:regions.c g++:regions.h:regions.c g++:templates.hpp:templates.cpp; do
  IFS=: read -r driver header file <<<"$case"
  lite=("omp-lite-$driver" -fopenmp -O2 -g -fchecking -Winvalid-pch)

  cp "$SOURCE/testsuite/storage/programs/$header" .
  precompile "$header" "${lite[@]}"
  # Loading a header replaces the collector's heap, under the plugin's feet.
  "${lite[@]}" --param ggc-min-expand=1 --param ggc-min-heapsize=0 "$file"
  is_lite a.out

  # Nothing of ours is in the file, so stock GCC can share it.
  stock=$GCC
  [[ $driver == gcc ]] || stock=$GXX
  "$stock" -fopenmp -O2 -g "$file"
  is_on_libgomp a.out
  rm "$header.gch"
done
