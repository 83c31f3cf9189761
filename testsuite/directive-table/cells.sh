#!/bin/bash
# Compiles the sample for each cell of docs/directives.md, with omp-lite and with stock GCC.
set -euo pipefail
here=$SOURCE/testsuite/directive-table
wrong=0 cells=0

# Prints "directive|NAMES|C|C++|FORTRAN" for each row, or "clause|...", without links.
rows() {
  sed -E 's/\[([^][]*)\]\([^()]*\)/\1/g; s/ *\| */|/g' \
    "$SOURCE/docs/directives.md" |
    awk -F '|' -v OFS='|' '/^## / { table = /Directives/ ? "directive" : /Clauses/ ? "clause" : "" }
      table && NF == 7 && $2 !~ /^(Kind|-+)$/ { print table, $3, $4, $5, $6 }'
}

# find_sample FILE TABLE NAMES. A heading names its table only if both have such a row.
find_sample() {
  local heading="== $3 ($2)"
  grep -qxF "$heading" "$1" || heading="== $3"
  grep -qxF "$heading" "$1" || { echo "$1 has no sample for $3" >&2 && return 1; }
  awk -v heading="$heading" '/^== / { is_inside = $0 == heading; next } is_inside' "$1"
}

outer_part() { if grep -qx -- -- sample; then sed '/^--$/,$d' sample; fi; }
inner_part() { if grep -qx -- -- sample; then sed '0,/^--$/d' sample; else cat sample; fi; }

write_c() {
  sed 's/@/#pragma omp/' <<END
#include <omp.h>
#define STEP x++;
#define LOOP for (int i = 0; i < n; i++) a[i] = i;
#define NEST for (int j = 0; j < n; j++) LOOP
struct pair { int first, second; } pair;
int a[99], x;
omp_depend_t object;
void keep(int *);
$(outer_part)
void sample(int n, int y, int *p) {
$(inner_part)
}
END
}

# shellcheck disable=SC2016 # The dollar sign is the sentinel's.
write_fortran() {
  sed 's/@/!$omp/; s/STEP/x = x + 1/; s/NEST/do j = 1, n\nLOOP\nend do/
    s/LOOP/do i = 1, n\na(i) = i\nend do/' <<END
module samples
use omp_lib
use iso_c_binding
implicit none
type pair
  integer first, second
end type
integer a(99), x
$(outer_part)
contains
subroutine variant(n, address)
integer n
type(c_ptr) address
end subroutine
subroutine sample(n, address)
type(c_ptr) address
integer n, y, i, j, k
integer, pointer :: p(:)
$(inner_part)
end subroutine
end module
END
}

# accepts FILE COMPILER. A directive that is skipped with a warning does not count.
accepts() {
  local options=(-Wunknown-pragmas)
  [[ $1 != *.f90 ]] || options=(-ffree-line-length-none)
  [[ $1 != *.f90 ]] || ((GCC_MAJOR < 14)) || options+=(-fopenmp-allocators)
  LC_ALL=C "$2" -fopenmp -foffload=disable "${options[@]}" -S "$1" >output 2>&1 &&
    ! grep -qE 'warning.*(ignor|skip|directive)' output
}

# judge NAMES CELL FILE WRAPPER STOCK
judge() {
  local oldest=${2%+} said=refused found=refused
  [[ $2 != no ]] || oldest=17 # The newest refuses it.
  ((GCC_MAJOR >= oldest - 1)) || return 0 # It says nothing of those before.
  cells=$((cells + 1))
  ((GCC_MAJOR < oldest)) || said=accepted
  ! accepts "$3" "$BUILD/bin/omp-lite-$4" || found=accepted
  if [[ $found == accepted && $oldest == "$GCC_MAJOR" ]]; then
    [[ $2 == *+ ]] && said+=', but not by stock GCC'
    accepts "$3" "$5" || found+=', but not by stock GCC'
  fi
  [[ $found != "$said" ]] || return 0
  echo "$4: $1: the table has $2, but with GCC $GCC_MAJOR it is $found"
  grep -m 1 -E 'rror|sorry|warning' output || true
  wrong=$((wrong + 1))
}

while IFS='|' read -r table names c cxx fortran; do
  if [[ $cxx != – ]]; then
    find_sample "$here/c.txt" "$table" "$names" >sample
    write_c | tee sample.cpp >sample.c
    [[ $c == – ]] || judge "$names" "$c" sample.c gcc "$GCC"
    judge "$names" "$cxx" sample.cpp g++ "$GXX"
  fi
  if [[ $fortran != – ]]; then
    find_sample "$here/fortran.txt" "$table" "$names" >sample
    write_fortran >sample.f90
    judge "$names" "$fortran" sample.f90 gfortran "$GFORTRAN"
  fi
done < <(rows)

echo "$wrong of $cells cells are wrong"
((cells > 0 && wrong == 0))
