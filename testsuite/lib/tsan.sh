# shellcheck shell=bash
# For the scripts in tsan/, which run in an empty folder and stop at the first failed command.
set -euxo pipefail

programs=$SOURCE/testsuite/tsan/programs
# Only to save time: the sanitizer otherwise sleeps for a second as a threaded program exits.
export TSAN_OPTIONS=atexit_sleep_ms=0

# build MODE FILE [FLAG]... makes ./program. The modes are lite, plugin (-fopenmp) and stock.
build() {
  local compiler=$GCC flags=(-fopenmp -foffload=disable)
  [[ $2 != *.cpp ]] || compiler=$GXX
  [[ $2 != *.f90 ]] || compiler=$GFORTRAN
  [[ $1 != lite ]] || flags=("-specs=$BUILD/specs/omp-lite.specs" -fopenmp-lite)
  [[ $1 == stock ]] || flags+=("-fplugin=$PLUGIN" -fchecking)
  "$compiler" "${flags[@]}" -g -fsanitize=thread -Wno-tsan "$programs/$2" "${@:3}" -o program
}

# Older sanitizers cannot live with a newer kernel's address randomisation.
run() {
  setarch -R "$BUILD/bin/omp-lite-run" ./program >output 2>&1
}

is_silent() {
  run || { cat output && false; }
  if grep ThreadSanitizer output; then false; fi
}

# Checks that the races reported are just those in FILE, where the comment `race: NAME` is on both
# of a race's lines, or on one that races with itself.
reports_races_of() {
  if run; then cat output && false; fi
  awk 'match($0, /race: [a-z0-9-]+/) { name = substr($0, RSTART, RLENGTH)
         if (!(name in first)) first[name] = FNR; last[name] = FNR }
       END { for (name in first) print first[name], last[name] }' "$programs/$1" | sort -n >planted
  awk -v file="/$1:" '
    /WARNING: ThreadSanitizer/ { count = 0 }
    /^  (Previous )?([Aa]tomic )?([Rr]ead|[Ww]rite) of size/ { wanted = 1 }
    wanted && (at = index($0, file)) { wanted = 0; line[++count] = substr($0, at + length(file)) + 0 }
    /^SUMMARY/ { print count < 2 ? "a report without lines" : \
                 line[1] < line[2] ? line[1] " " line[2] : line[2] " " line[1] }' output |
    sort -u | sort -n >reported
  diff planted reported || { cat output && false; }
}
