! `declare variant` in an interface block, and `append_args`.
! { dg-require-gcc-before 15 }
module library
  use iso_c_binding
  use omp_lib
  implicit none
  interface
    subroutine in_parallel(which) bind(c, name="InParallel")
      integer :: which
    end subroutine
    subroutine dispatched(which)
      integer :: which
    end subroutine
    subroutine base(which)
      import
      integer :: which
      !$omp declare variant(dispatched) match(construct = {dispatch}, user = {condition(score(9): .true.)})
    end subroutine
    subroutine plain(which) bind(c)
      import
      integer :: which
      !$omp declare variant(in_parallel) match(construct = {parallel})
    end subroutine
  end interface
contains
  integer function with_object(n, object)
    integer :: n
    integer(omp_interop_kind), value :: object
    with_object = merge(2 * n, -1, object == omp_interop_none)
  end function

  integer function without(n)
    integer :: n
    !$omp declare variant(with_object) match(construct = {dispatch}) append_args(interop(target))
    without = n
  end function
end module

program main
  use library
  implicit none
  integer :: which
  call base(which)
  if (which /= 0) error stop 1
  !$omp dispatch
  call base(which)
  if (which /= 1) error stop 2
  !$omp parallel num_threads(1)
  call plain(which)
  !$omp end parallel
  if (which /= 2) error stop 3
  !$omp dispatch
  which = without(4)
  if (which /= 8 .or. without(4) /= 4) error stop 4
end program

subroutine base(which)
  integer :: which
  which = 0
end subroutine

subroutine plain(which) bind(c)
  integer :: which
  which = 0
end subroutine

subroutine dispatched(which)
  integer :: which
  which = 1
end subroutine

subroutine in_parallel(which) bind(c, name="InParallel")
  integer :: which
  which = 2
end subroutine
