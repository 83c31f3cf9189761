#!/bin/bash
# A variant that only an interface block declares is called by its symbol, with what is appended.
set -euxo pipefail
((GCC_MAJOR < 15)) || exit 77 # Its own parser keeps such variants.

cat >library.f90 <<'END'
subroutine base(n, label)
  character(*) :: label
  n = 0
end subroutine

subroutine with_objects(n, label, first, second)
  character(*) :: label
  integer(8), value :: first
  integer(8) :: second
  n = merge(len(label), -1, first == 0 .and. second == 0)
end subroutine
END
cat >main.f90 <<'END'
interface
  subroutine with_objects(n, label, first, second)
    character(*) :: label
    integer(8), value :: first
    integer(8) :: second
  end subroutine
  subroutine base(n, label)
    character(*) :: label
    !$omp declare variant(with_objects) match(construct={dispatch}) &
    !$omp   append_args(interop(target), interop(targetsync))
  end subroutine
end interface
!$omp dispatch
call base(n, 'three')
if (n /= 5) error stop 1
end
END
"$BUILD/bin/omp-lite-gfortran" -fopenmp -fopenmp-allocators -fchecking library.f90 main.f90
./a.out
