! Fortran's loops become kernels that every thread runs from the start, as C's do.
module kernels
  implicit none
contains
  pure real function scaled(x, factor)
    !$omp declare target
    real, intent(in) :: x, factor
    scaled = x * factor
  end function

  subroutine sweep(grid, rows, columns, factor, total)
    integer, intent(in) :: rows, columns
    real, intent(inout) :: grid(rows, columns)
    real :: factor
    real(8), intent(inout) :: total
    integer :: i, j
    real :: value
    ! expect: every thread runs
    !$omp target teams distribute parallel do collapse(2) private(value) reduction(+:total)
    do j = 1, columns
      do i = rows, 1, -1
        value = scaled(grid(i, j), factor)
        grid(i, j) = value + i
        total = total + value
      end do
    end do
  end subroutine

  subroutine halve(grid)
    real, intent(inout) :: grid(0:, 2:)
    integer :: i, j
    ! expect: every thread runs
    !$omp target teams distribute parallel do collapse(2)
    do j = lbound(grid, 2), ubound(grid, 2)
      do i = 0, size(grid, 1) - 1
        grid(i, j) = grid(i, j) / 2
      end do
    end do
  end subroutine

  subroutine narrow(teams, highest, found)
    integer :: teams, i
    integer(1) :: highest
    logical(1) :: found
    ! expect: every thread runs
    !$omp target teams distribute parallel do num_teams(teams) reduction(max:highest) &
    !$omp reduction(.or.:found)
    do i = 1, 101
      highest = max(highest, int(i, 1))
      found = found .or. i == 77
    end do
  end subroutine

  subroutine count_up(counts, n, stride)
    integer, intent(in) :: n, stride
    integer, intent(inout) :: counts(3)
    integer :: i
    ! expect: every thread runs
    !$omp target teams distribute parallel do simd reduction(+:counts) if(n > 10)
    do i = 1, n, stride
      counts(mod(i, 3) + 1) = counts(mod(i, 3) + 1) + 1
    end do
  end subroutine
end module

program main
  use kernels
  implicit none
  real :: grid(37, 11)
  real(8) :: total
  integer :: counts(3), i
  integer(1) :: highest = 0
  logical(1) :: found = .false.

  grid = 2
  total = 1
  call sweep(grid, 37, 11, 1.5, total)
  if (total /= 1 + 3 * 37 * 11) stop 1
  if (any(grid(:, 11) /= [(3 + i, i = 1, 37)])) stop 2
  call halve(grid)
  if (grid(37, 11) /= 20) stop 4
  call narrow(3, highest, found)
  if (highest /= 101 .or. .not. found) stop 5
  counts = 1
  call count_up(counts, 600, 2)
  if (any(counts /= 101)) stop 3
end program
