! Arrays of any rank are combined in slices, unless the operator is the user's.
! { dg-additional-options "-fdump-tree-optimized -fplugin-arg-omp-no-wide-vectors" }
program main
  implicit none
  !$omp declare reduction(+ : logical : omp_out = omp_out .neqv. omp_in) &
  !$omp initializer(omp_priv = .false.)
  logical :: odd(2000)
  integer :: i
  call reduce(37, 41)
  odd = .false.
  !$omp parallel do num_threads(3) reduction(+ : odd)
  do i = 1, 6
    odd(7) = .not. odd(7)
    odd(i) = .true.
  end do
  if (count(odd) /= 6 .or. odd(7)) stop 3
contains
  subroutine reduce(rows, columns)
    integer :: rows, columns, k, most(rows, columns)
    complex(8) :: total(rows, columns)
    most = 2
    total = 1
    !$omp parallel do num_threads(3) reduction(max : most) reduction(+ : total)
    do k = 1, 4
      most(:, k:) = max(most(:, k:), k)
      total = total + cmplx(0, k, 8)
    end do
    if (any(most(:, 1:2) /= 2) .or. any(most(:, 3) /= 3) .or. any(most(:, 4:) /= 4)) stop 1
    if (any(total /= (1, 10))) stop 2
  end subroutine
end program
! { dg-final { scan-tree-dump-times {omp_lite_gather \(} 1 optimized { target lite } } }
