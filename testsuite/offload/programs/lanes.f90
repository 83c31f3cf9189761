! As lanes.c, for Fortran: dummy arguments, descriptors, arguments by reference and arrays.
module kernels
  implicit none
contains
  real(8) function scaled(x, i)
    !$omp declare target
    real(8), intent(in) :: x
    integer, intent(in) :: i
    scaled = x * i
  end function

  subroutine fill(a, total, last)
    real(8) :: a(:, :), total
    integer :: last, i, j
    ! expect: spread over
    !$omp target teams distribute parallel do simd collapse(2) num_teams(2) map(last) &
    !$omp reduction(+:total) lastprivate(last)
    do j = 1, size(a, 2)
      do i = 1, size(a, 1)
        a(i, j) = scaled(real(j, 8), i)
        total = total + a(i, j)
        last = i + j
      end do
    end do
  end subroutine

  subroutine with_scratch(a, n, sums)
    integer :: n, i, j
    real(8) :: a(n, 20), scratch(n), sums(2)
    ! expect: lanes cannot have copies
    !$omp target teams distribute parallel do simd num_teams(2) private(scratch) reduction(+:sums)
    do j = 1, 20
      do i = 1, n
        scratch(i) = a(n + 1 - i, j)
      end do
      sums = sums + [scratch(1), scratch(n)]
    end do
  end subroutine
end module

program lanes
  use kernels
  implicit none
  real(8), allocatable :: a(:, :)
  real(8) :: total = 0, sums(2) = 0
  integer :: last = 0
  allocate(a(300, 20))
  call fill(a, total, last)
  if (total /= 45150 * 210 .or. last /= 320 .or. a(300, 20) /= 6000) stop 1
  call with_scratch(a, 300, sums)
  if (any(sums /= [300 * 210, 210])) stop 2
end program
