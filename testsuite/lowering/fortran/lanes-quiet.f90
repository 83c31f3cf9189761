! The loop that folds a sum's lanes draws no warning, whatever the vectoriser makes of it.
! { dg-do run }
! { dg-require-gcc 12 }
program main
  implicit none
  type field
    integer :: side
    real(8), pointer :: cells(:, :)
  end type
  type(field) :: f
  real(8) :: total
  integer :: i, j

  allocate (f%cells(9, 9))
  f%cells = 2
  f%side = 9
  total = 0
  !$omp target teams loop collapse(2) reduction(+:total)
  do j = 1, f%side
    do i = 1, f%side
      total = total + f%cells(i, j)
    end do
  end do
  if (total /= 162) stop 1
end program
