! Fortran's own ways to give an array a second name still work inside a region.
! { dg-additional-options "-fno-inline -fno-ipa-cp" }
module kernels
  implicit none
  integer, pointer :: kept(:)
contains
  subroutine keep(a)
    integer, target :: a(:)
    kept => a
  end subroutine

  subroutine targets(a, b, i, j)
    integer, target :: a(:), b(:)
    integer :: i, j
    !$omp parallel num_threads(1)
    a(i) = 1; b(j) = 2
    if (a(i) /= 2) stop 1
    !$omp end parallel
  end subroutine

  subroutine associated_argument(a, i, j)
    integer :: a(:), i, j
    associate (alias => a(1:))
      !$omp parallel num_threads(1)
      a(i) = 1; alias(j) = 2
      if (a(i) /= 2) stop 2
      !$omp end parallel
    end associate
  end subroutine

  subroutine associated_locals(n, i, j)
    integer :: n, i, j, automatic(n)
    integer, allocatable :: allocated(:)
    allocate (allocated(n))
    associate (first => automatic(1:), second => allocated(1:), whole => allocated)
      !$omp parallel num_threads(1)
      automatic(i) = 1; first(j) = 2
      if (automatic(i) /= 2) stop 3
      allocated(i) = 1; second(j) = 2
      if (allocated(i) /= 2) stop 4
      allocated(i) = 1; whole(j) = 2
      if (allocated(i) /= 2) stop 5
      !$omp end parallel
    end associate
  end subroutine

  subroutine pointed_to(n, i, j)
    integer :: n, i, j
    integer, allocatable, target :: a(:)
    allocate (a(n))
    call keep(a)
    !$omp parallel num_threads(1)
    a(i) = 1; kept(j) = 2
    if (a(i) /= 2) stop 6
    !$omp end parallel
  end subroutine

  subroutine moved(a, b, i, j)
    integer, allocatable :: a(:), b(:)
    integer :: i, j
    !$omp parallel num_threads(1)
    a(i) = 7
    call move_alloc(a, b)
    if (b(j) /= 7) stop 7
    !$omp end parallel
  end subroutine
end module

program main
  use kernels
  integer, target :: x(3)
  integer, allocatable :: a(:), b(:)
  call targets(x, x, 2, 2)
  call associated_argument(x, 2, 2)
  call associated_locals(3, 2, 2)
  call pointed_to(3, 2, 2)
  a = [0, 0, 0]
  call moved(a, b, 2, 2)
end program
