#!/bin/bash
# The same program through each way that text can reach the parser.
# shellcheck source=../lib/driver.sh
. "$SOURCE/testsuite/lib/driver.sh"
PATH=$BUILD/bin:$PATH

cat >nest.h <<'END'
#define SIDE 2
#define PRAGMA(text) _Pragma(#text)
static inline void nest(int *order) {
  int i, j;
#pragma omp assume holds(order != 0)
#pragma omp simd collapse(2) safelen(1)
#pragma omp tile \
  sizes(SIDE, /* across
  lines */ SIDE)
  for (i = 0; i < 2; i++)
    PRAGMA(omp reverse)
    for (j = 0; j < 2; j++)
      order[0] = order[0] * 100 + 10 * i + j + 11;
}
END
cat >main.c <<'END'
#include "nest.h"
#include <stdio.h>
int main(void) {
  int order = 0;
  nest(&order);
  printf("%d\n", order);
  return 0;
}
END

# gives ORDER COMMAND... builds the program and runs it.
gives() {
  "${@:2}" -o program
  has "^$1\$" ./program
}

transformed=12112221
for case in gcc:c:i g++:c++:ii; do
  IFS=: read -r driver language suffix <<<"$case"
  lite=("omp-lite-$driver" -Wall -Werror -fopenmp -fchecking)
  gives $transformed "${lite[@]}" -save-temps main.c
  gives $transformed "omp-lite-$driver" -Wall -Werror -fopenmp-simd main.c
  gives 11122122 "$GCC" -fplugin=./omp.so main.c

  "${lite[@]}" -E main.c -o "apart.$suffix"
  grep -E '^#pragma omp tile +sizes\(2, +2\)' "apart.$suffix"
  "${lite[@]}" -E -x "$language" "apart.$suffix" -o "again.$suffix"
  gives $transformed "${lite[@]}" "again.$suffix"
  if ((GCC_MAJOR < 13)); then # Later ones lose their own directives this way.
    "${lite[@]}" -E -fdirectives-only main.c -o "directives.$suffix"
    gives $transformed "${lite[@]}" -fdirectives-only "directives.$suffix"
  fi

  mkdir "$driver"
  cp main.c "$driver"
  "${lite[@]}" -x "$language-header" nest.h -o "$driver/nest.h.gch"
  gives $transformed "${lite[@]}" "$driver/main.c"
  "${lite[@]}" -E -fpch-preprocess "$driver/main.c" -o "precompiled.$suffix"
  gives $transformed "${lite[@]}" "precompiled.$suffix"
done

gives $transformed omp-lite-gcc -fopenmp -std=gnu89 -ftrack-macro-expansion=0 main.c
sed -i 's/$/\r/' nest.h main.c
gives $transformed omp-lite-gcc -fopenmp -Wall -Werror main.c
