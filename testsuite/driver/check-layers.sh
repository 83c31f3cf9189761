#!/bin/bash
# scripts/check-layers passes a small tree that keeps to its layers, and catches each way not to.
# shellcheck source=../lib/driver.sh
. "$SOURCE/testsuite/lib/driver.sh"

export NM=${GCC%gcc*}gcc-nm${GCC##*gcc}
check=("$SOURCE/scripts/check-layers" objects tree)

# write FILE LINE... makes a source file, and its object as the plugin's or the runtime's are made.
write() {
  mkdir -p {.,objects}/"$(dirname "tree/$1")"
  printf '%s\n' "${@:2}" >"tree/$1"
  [[ $1 != *.c ]] || "$GXX" -x c++ "$lto" -Itree -c "tree/$1" -o "objects/tree/${1%.c}.o"
}

for lto in -flto -fno-lto; do
  rm -rf tree objects
  write layers '# Lowest first.' . 'low # a comment' 'left right' left/inner main.c
  write common.h 'inline int shared() { return 1; }'
  write low/low.h 'int low(int);'
  write low/low.c '#include "common.h"' '#include "low.h"' 'int low(int) { return shared(); }'
  write left/left.h 'int left(int);'
  write left/left.c '#include "low/low.h"' 'int left(int n) { return low(n); }'
  write right/right.c '#include <stdlib.h>' 'int count;' 'int right() { return rand(); }'
  write left/inner/inner.c '#include "../left.h"' 'int inner() { return left(1); }'
  write main.c '#include "common.h"' 'int inner();' 'int main() { return inner() + shared(); }'
  lacks FAIL "${check[@]}"
  test "$(grep -c '^PASS: tree: ' output)" = 3

  write low/bad.c 'int left(int);' 'int bad() { return left(1); }'
  refuses '^FAIL: objects/tree/low/bad.o uses left\(int\), but tree/left, ' "${check[@]}"
  write low/bad.c 'extern int count __attribute__((weak));' 'int bad() { return count; }'
  refuses '^FAIL: .*bad.o uses count, but tree/right, ' "${check[@]}"
  for header in '"left/left.h"' '"../left/left.h"' '<left/left.h>'; do
    write low/bad.c '' "#include $header"
    refuses '^FAIL: tree/low/bad.c:2 includes tree/left/left.h' "${check[@]}"
  done
  rm tree/low/bad.c

  write left/bad.c 'int right(), inner();' 'int bad() { return right() + inner(); }'
  refuses '^FAIL: .*uses right\(\), but tree/right, ' "${check[@]}"
  grep '^FAIL: .*uses inner(), but tree/left/inner, ' output
  rm objects/tree/left/bad.o
  refuses '^FAIL: cannot read the symbols of objects/tree/left/bad.o' "${check[@]}"
  rm tree/left/bad.c

  # The object of low/bad.c is still there.
  lacks FAIL "${check[@]}"
done

write new/new.h ''
printf '%s\n' gone low >>tree/layers
refuses '^FAIL: tree/layers does not list new$' "${check[@]}"
grep '^FAIL: tree/layers lists gone, ' output
grep '^FAIL: tree/layers lists low twice' output
rm tree/layers
refuses '^FAIL: tree/layers is missing' "${check[@]}"
