! Fortran loops vectorise under simd and do simd.
! { dg-do compile }
! { dg-additional-options "-O2 -fdump-tree-vect-details" }
subroutine update(n, x, y, total)
  implicit none
  integer :: n, i
  real :: x(n), y(n), total
  !$omp parallel do simd reduction(+: total)
  do i = 1, n
    y(i) = y(i) + 2 * x(i)
    total = total + y(i)
  end do
end subroutine

real function largest(n, x)
  implicit none
  integer :: n, i
  real :: x(n)
  largest = 0
  !$omp simd reduction(max: largest)
  do i = 1, n
    largest = max(largest, x(i))
  end do
end function

! { dg-final { scan-tree-dump-times {vectorized [1-9] loops in function} 2 vect } }
