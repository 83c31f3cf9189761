! Clauses on every kind of dummy argument, on automatic arrays and on function results.
! { dg-do run }
program dummy_arguments
  use omp_lib
  implicit none
  integer :: grid(4, 6), scalar
  character(len=3) :: letters

  grid = 1; scalar = 5; letters = "abc"
  call shapes(4, grid(:, 1), grid(1:3:2, 2:6:2), grid(:, 3), letters, scalar, 8)
  if (any(grid(:, 1) /= 3) .or. scalar /= 5 .or. grid(2, 3) /= 7) error stop "explicit shape"
  if (any(grid(1:3:2, 2:6:2) /= 4) .or. any(grid(2, 2:6:2) /= 1)) error stop "assumed shape"
  if (any(squares(4) /= [1, 4, 9, 16]) .or. count_threads() /= 3) error stop "results"

contains

  subroutine shapes(n, explicit, assumed, sized, text, by_reference, by_value)
    integer :: n, explicit(n), assumed(0:, :), sized(*), by_reference
    character(len=*) :: text
    integer, value :: by_value
    integer :: automatic(n, 2), i
    character(len=n) :: buffer

    automatic = -1; buffer = "none"
    !$omp parallel do num_threads(3) lastprivate(explicit) reduction(+: assumed) &
    !$omp   private(automatic, buffer) firstprivate(text, by_reference, by_value)
    do i = 1, 3
      automatic = i; by_reference = by_reference + i; by_value = by_value + i
      text(1:1) = "z"; buffer = text // "defg"
      explicit = automatic(n, 2)
      assumed = assumed + 1
      if (i == 2) sized(i) = by_reference
      if (buffer /= "zbcd" .or. len(text) /= 3 .or. by_value /= 8 + i) error stop "copies"
      if (any(ubound(assumed) /= [1, 3]) .or. size(automatic) /= 8) error stop "bounds"
    end do
    if (any(automatic /= -1) .or. buffer /= "none" .or. by_value /= 8) error stop "originals"
  end subroutine

  function squares(n)
    integer :: n, squares(n), i
    squares = 0
    !$omp parallel do num_threads(2) reduction(+: squares)
    do i = 1, n
      squares(i) = i * i
    end do
  end function

  integer function count_threads() result(total)
    total = 0
    !$omp parallel num_threads(3) reduction(+: total)
    total = total + 1
    !$omp end parallel
  end function
end program
