# shellcheck shell=bash
# For runtime/heap-*.sh. It makes heap.o, and from that ./heap, which is linked with the runtime.
set -euxo pipefail

programs=$SOURCE/testsuite/runtime/programs
lite=("-specs=$BUILD/specs/omp-lite.specs" "-fplugin=$PLUGIN" -fopenmp-lite)
unset "${!MALLOC_@}" GLIBC_TUNABLES
# On one CPU, which is on one NUMA node.
taskset -pc "$(taskset -pc $$ | sed 's/.*: //; s/[-,].*//')" $$
# Where every mapping gets huge pages, page faults say little.
if grep -F '[always]' /sys/kernel/mm/transparent_hugepage/enabled; then exit 77; fi

"$GCC" -O1 -fPIC -fopenmp -foffload=disable -c "$programs/heap.c"
"$GCC" "${lite[@]}" heap.o -Wl,--enable-new-dtags,-rpath,"$PWD" -o heap

# under LIMIT COMMAND... checks that the command prints a number below the limit; `over`, above it.
under() {
  local number
  number=$("${@:2}")
  ((number < $1))
}

over() {
  local number
  number=$("${@:2}")
  ((number > $1))
}

# For commands that print the page faults of a step.
keeps_memory() { under 20 "$@"; }
is_left_alone() { over 200 "$@"; }
