#!/bin/bash
# A program keeps its own names, however it gets them, where they are also newer names of OpenMP's.
set -euxo pipefail
((GCC_MAJOR < 13)) || exit 77 # Its own omp_lib and parser take these names.
compile() { "$BUILD/bin/omp-lite-gfortran" -fopenmp -fchecking "$@"; }

cat >elsewhere.f90 <<'END'
module elsewhere
  integer, parameter :: omp_default_device = 7, val = 3
end module
END
cat >main.f90 <<'END'
module relay
  use elsewhere
contains
  subroutine from_host
    use omp_lib
    if (omp_default_device /= 7) error stop 1
  end subroutine
end module

subroutine beside_header
  use elsewhere
  include 'omp_lib.h'
  if (omp_default_device /= 7) error stop 2
  j = 0
  !$omp parallel do linear(j: val) num_threads(4)
  do i = 1, 8
    j = j + 3
  end do
  if (j /= 24) error stop 3
end subroutine

subroutine undeclared
  use omp_lib, omp_initial_device => omp_get_initial_device
  common /store/ omp_get_mapped_ptr
  if (omp_initial_device() >= 0) omp_invalid_device = 2
  omp_get_mapped_ptr = omp_invalid_device
  if (omp_get_mapped_ptr /= 2) error stop 4
end subroutine

subroutine still_added
  use elsewhere
  use omp_lib
  useful: if (omp_in_explicit_task()) then
    error stop 5
  end if useful
end subroutine

use relay
use omp_lib
if (omp_default_device /= 7) error stop 6
call from_host
call beside_header
call undeclared
call still_added
end
END
compile -c elsewhere.f90
compile main.f90 elsewhere.o
./a.out

cat >fixed.f <<'FIXED'
      USE OMP_LIB
      INTEGEROMP_DEFAULT_DEVICE
      CALL SET(OMP_DEFAULT_DEVICE)
C$OMP PARALLEL DO COLLAPSE(2)
      DO J = 1, 2
      DO I = 1, 2
      CALL SKIP(8H;END DO;)
      END DO
      END DO
      IF (OMP_DEFAULT_DEVICE .NE. 7) STOP 1
      END
      SUBROUTINE SKIP(N)
      END
      SUBROUTINE SET(N)
      N = 7
      END
FIXED
compile -std=legacy fixed.f
./a.out
