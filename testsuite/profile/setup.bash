#!/bin/bash
# For the scripts in this folder.
# shellcheck source=../lib/driver.sh
. "$SOURCE/testsuite/lib/driver.sh"

programs=$SOURCE/testsuite/profile/programs
export PATH=$BUILD/bin:$PATH OMP_NUM_THREADS=2

# profile COMMAND... records in the folder `p`, and leaves the table in `table`, singly spaced.
profile() {
  local status=0
  omp-lite-run --profile=p "$@" 2>printed || status=$?
  tr -s ' ' <printed | tee table >&2
  return "$status"
}

# says PATTERN searches the table as one line, as advice is wrapped.
says() {
  tr -s '\n ' ' ' <table | grep -qE -- "$1"
}

never_says() {
  if says "$1"; then false; fi
}

# line_of FILE PATTERN prints FILE:LINE for the first line of a program that matches.
line_of() {
  echo "$1:$(grep -n -m 1 -- "$2" "$programs/$1" | cut -d : -f 1)"
}

# has_row CALLS CONSTRUCT PLACE, each a pattern.
has_row() {
  grep -E "^ (~?[0-9.]+ [num]?s )?$1 (.* )?$2 $3" table
}

# Needs a source file, such as programs/scripted.c, and the name of the program.
build_player() {
  "$GCC" -g -pthread -rdynamic "-I$SOURCE/include" "$1" -o "$2"
}

# Profiles the events on standard input.
play() {
  [[ -e scripted ]] || build_player "$programs/scripted.c" scripted
  profile ./scripted
}

# region START SITE WORK0 WORK1 [OVERHEAD] prints the events of a region of two threads.
region() {
  local end=$(($1 + ($3 > $4 ? $3 : $4) + ${5:-0}))
  echo "0 $1 parallel $2
0 $1 enter
1 $1 enter
0 $(($1 + $3)) wait closing
1 $(($1 + $4)) wait closing
0 $end resume
0 $end end-parallel"
}
