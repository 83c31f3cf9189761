! Arguments and allocatables cannot overlap inside a region, any more than outside it.
! { dg-additional-options "-fdump-tree-optimized -fno-inline -fno-ipa-cp" }
module kernels
  implicit none
  type pair
    integer, allocatable :: a(:), b(:)
  end type
contains
  subroutine explicit_shape(n, a, b)
    integer :: n, a(n), b(n), i
    !$omp parallel do
    do i = 1, n
      a(i) = 1; b(i) = 2
      if (a(i) /= 1) stop 12345
    end do
  end subroutine

  subroutine assumed_shape(a, b)
    integer :: a(:), b(:), i
    !$omp parallel do
    do i = 1, size(a)
      a(i) = 1; b(i) = 2
      if (a(i) /= 1) stop 12345
    end do
  end subroutine

  subroutine components(p)
    type(pair) :: p
    integer :: i
    !$omp parallel do
    do i = 1, size(p%a)
      p%a(i) = 1; p%b(i) = 2
      if (p%a(i) /= 1) stop 12345
    end do
  end subroutine

  subroutine allocatables(n)
    integer :: n, i
    integer, allocatable :: a(:), b(:)
    allocate (a(n), b(n))
    call assumed_shape(a, b)
    call explicit_shape(n, a, b)
    !$omp parallel do
    do i = 1, n
      a(i) = 3; b(i) = 4
      if (a(i) /= 3) stop 12345
    end do
    if (sum(a + b) /= 7*n) stop 1
  end subroutine
end module

program main
  use kernels
  type(pair) :: p
  call allocatables(9)
  allocate (p%a(5), p%b(5))
  call components(p)
  if (sum(p%a + p%b) /= 15) stop 2
end program
! { dg-final { scan-tree-dump-not {12345} optimized } }
