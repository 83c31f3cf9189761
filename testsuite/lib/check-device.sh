# shellcheck shell=bash
# For the scripts in check-device/, which run in an empty folder and stop at the first failure.
set -euxo pipefail

cp "$SOURCE"/testsuite/check-device/{programs,mistakes}/* .
export OMP_LITE_DEVICE=check OMP_NUM_THREADS=3 LD_LIBRARY_PATH=$BUILD/lib/drop-in

gcc_can_offload() {
  [[ $("$GCC" -v 2>&1) == *--enable-offload-targets* ]]
}

# Stock GCC lists `declare target` variables only if it was built to offload.
plainest=plugin
if gcc_can_offload && ((GCC_MAJOR < 15)); then plainest=stock; fi

# compile MODE FILE [ARGUMENT]... The modes are lite, plugin (-fopenmp) and stock.
compile() {
  # A GCC whose specs give an old-style run path would put its libgomp before the drop-in.
  local compiler=$GCC flags=(-fopenmp -foffload=disable '-Wl,--enable-new-dtags')
  [[ $2 != *.cpp ]] || compiler=$GXX
  [[ $2 != *.f90 ]] || compiler=$GFORTRAN
  [[ $1 != lite ]] || flags=("-specs=$BUILD/specs/omp-lite.specs" -fopenmp-lite)
  [[ $1 == stock ]] || flags+=("-fplugin=$PLUGIN" -fchecking)
  "$compiler" "${flags[@]}" "${@:2}"
}

# ends STATUS COMMAND... leaves what the command printed in `out` and `err`.
ends() {
  local status=0
  "${@:2}" >out 2>err || status=$?
  cat out err
  [[ $status == "$1" ]]
}

# prints TEXT COMMAND... checks that the command succeeds with just that output, and no report.
prints() {
  ends 0 "${@:2}"
  [[ $(<out) == "$1" && ! -s err ]]
}

# list_cases MODE FILE lists the cases of a file in mistakes/, with these fields between tabs: the
# name, the right value, the wrong one, and a pattern for the report. main.c gives their syntax.
list_cases() {
  awk -v mode="$1" -v file="$2" -v gcc="$GCC_MAJOR" -v OFS='\t' '
    function finish() { if (name) print name, right, wrong, report }
    $2 == "planted" { finish(); name = $9 > gcc ? "" : $3; right = $5; wrong = $7; report = "" }
    $2 == "report:" || $2 == mode "-report:" {
      report = $0
      sub(/.*report: /, "", report)
      while (match(report, /@[-+][0-9]+/))
        report = substr(report, 1, RSTART - 1) file ":" \
          (FNR + 1 + substr(report, RSTART + 1, RLENGTH - 1)) substr(report, RSTART + RLENGTH)
      report = "^omp-lite: " (report ~ /^\.\*/ ? "" : file ":" (FNR + 1) ": ") report
    }
    END { finish() }' "$2"
}

# check_mistakes MODE FILE FLAG... Only the mode `lite` has names and lines in its reports.
check_mistakes() {
  local name right wrong report
  "$GCC" -c main.c
  compile "$@" -rdynamic main.o -o program
  list_cases "$1" "$2" >cases
  [[ -s cases ]]
  while IFS=$'\t' read -r name right wrong report; do
    prints "$right" ./program "$name" right
    if [[ $wrong == stops ]]; then
      ends 1 ./program "$name" wrong
    else
      ends 0 ./program "$name" wrong
      [[ $(<out) == "$wrong" ]]
    fi
    if [[ -z $report ]]; then
      [[ ! -s err ]]
    elif [[ $1 == lite ]]; then
      [[ $(wc -l <err) == 1 ]]
      grep -E -- "$report" err
    else
      grep '^omp-lite: ' err
    fi
  done <cases
}

check_mistakes_in_all_modes() {
  check_mistakes lite "$1" -O0
  check_mistakes lite "$1" -O2
  check_mistakes plugin "$1" -O1
  check_mistakes "$plainest" "$1" -O3
}
