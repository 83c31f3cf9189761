! Arguments are passed by address, and each iteration of a simd loop still has its own.
! { dg-do run }
! { dg-additional-options "-fno-inline" }
module lanes
  implicit none
  integer, parameter :: n = 203
contains
  subroutine triple(value, result)
    !$omp declare simd notinbranch
    integer, intent(in) :: value
    integer, intent(out) :: result
    result = 3 * value
  end subroutine

  subroutine run(from, to)
    integer :: from(n), to(n), i, t
    !$omp simd private(t)
    do i = 1, n
      call triple(from(i) + 1, t)
      to(i) = t - 3
    end do
    if (any(to /= 3 * from)) stop 1
    !$omp simd
    do i = 1, n
      block
        integer :: own(2)
        call triple(from(i), own(2))
        call triple(own(2), to(i))
      end block
    end do
    if (any(to /= 9 * from)) stop 2
  end subroutine
end module

program main
  use lanes
  integer :: from(n), to(n), i
  from = [(i, i = 1, n)]
  call run(from, to)
end program
