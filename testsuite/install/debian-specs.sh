#!/bin/bash
# The Debian package's block in GCC's `specs` file: it works, and nobody's own specs are lost.
# shellcheck source=../lib/driver.sh
. "$SOURCE/testsuite/lib/driver.sh"

mkdir gcc
specs=gcc/specs
add() { "$SOURCE/debian/edit-specs" add $specs "$BUILD/specs/omp-lite.specs" "$GCC"; }
remove() { "$SOURCE/debian/edit-specs" remove $specs; }
defines() { has "define $1" "$GCC" -B gcc -dM -E team.c; }
accepts_flag() { has omp_lite_parallel "$GCC" -B gcc -fplugin=./omp.so -fopenmp-lite -S team.c -o -; }

add
add
accepts_flag
[[ $(grep -c BEGIN $specs) == 1 ]]
remove
remove
lacks . ls gcc

# A file that was there stays, however it ends, and even if it is just what we would have written.
for own in '' '*cpp:\n+ -DOWN' '*cpp:\n+ -DOWN\n' '*cpp:\n+ -DOWN\n\n'; do
  { "$GCC" -dumpspecs && printf %b "$own"; } | tee original >$specs
  chmod 640 $specs
  add
  accepts_flag
  [[ -z $own ]] || defines OWN
  remove
  cmp original $specs
  [[ $(stat -c %a $specs) == 640 ]]
done

# So does a link.
mv $specs elsewhere
ln -s ../elsewhere $specs
add
accepts_flag
remove
[[ -L $specs ]]
cmp original elsewhere

# Edits to a file that we made survive an upgrade and removal: above the block, and below it.
# shellcheck disable=SC2016 # The $ is sed's.
for edit in 's/^# BEGIN/*cpp:\n+ -DEDITED\n\n&/' '$a\\n*cpp:\n+ -DEDITED'; do
  rm $specs
  add
  sed -i "$edit" $specs
  defines EDITED
  add
  accepts_flag
  defines EDITED
  remove
  defines EDITED
  lacks omp.lite cat $specs
done

# An edit inside the block cannot stay in force, but is saved.
add
sed -i 's/-pthread/& -DINSIDE/' $specs
has 'was edited' remove
grep INSIDE $specs.dpkg-old
