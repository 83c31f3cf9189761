! A sum through an argument, in the inner of two loops, gets several copies too.
! { dg-additional-options "-ftree-vectorize -fno-inline -fdump-tree-all" }
module norms
  implicit none
contains
  subroutine add_squares(n, a, total)
    integer, intent(in) :: n
    real(8), intent(in) :: a(n, n)
    real(8), intent(inout) :: total
    integer :: i, j
    !$omp parallel do num_threads(2) reduction(+: total)
    do j = 1, n
      do i = 1, n
        total = total + a(i, j)**2
      end do
    end do
  end subroutine
end module

program sums
  use norms
  implicit none
  integer :: i, n
  real(8) :: a(1600), total
  a = [(mod(i, 7), i = 1, size(a))]
  do n = 0, 40
    total = 1
    call add_squares(n, a, total)
    if (total /= 1 + sum(a(:n * n)**2)) stop 1
  end do
end program

! { dg-final { scan-tree-dump {a copy of a sum for each of 2 lanes} omp_lite_sums } }
