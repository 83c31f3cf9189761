! Fortran's arrays have the same shapes of loop.
! { dg-additional-options "-fno-inline -fdump-tree-all" }
module kernels
  implicit none
contains
  subroutine multiply(n, starts, columns, values, x, y)
    integer, intent(in) :: n, starts(n + 1), columns(*)
    real(8), intent(in) :: values(*), x(n)
    real(8), intent(out) :: y(n)
    real(8) :: total
    integer :: i, j
    !$omp parallel do private(total) num_threads(2)
    do i = 1, n
      total = 0
      do j = starts(i), starts(i + 1) - 1
        total = total + values(j) * x(columns(j))
      end do
      y(i) = total
    end do
  end subroutine

  subroutine deal(n, keys, cursors, dealt)
    integer, intent(in) :: n, keys(n)
    integer, intent(inout) :: cursors(*), dealt(n)
    integer :: i, place
    !$omp parallel do private(place) num_threads(2)
    do i = 1, n
      !$omp atomic capture
      place = cursors(keys(i))
      cursors(keys(i)) = cursors(keys(i)) + 1
      !$omp end atomic
      dealt(place) = keys(i)
    end do
  end subroutine
end module

program main
  use kernels
  implicit none
  integer, parameter :: n = 2**18
  integer, allocatable :: keys(:), cursors(:), dealt(:), starts(:)
  real(8), allocatable :: values(:), y(:)
  integer :: i
  allocate (keys(n), cursors(n), dealt(n), starts(n / 4 + 1), values(n), y(n / 4))
  do i = 1, n
    keys(i) = mod(i * 4099, n) + 1
    cursors(i) = i
    values(i) = i
    starts(i / 4 + 1) = i / 4 * 4 + 1
  end do
  call deal(n, keys, cursors, dealt)
  if (any(dealt /= cursors - 1)) error stop 1
  call multiply(n / 4, starts, mod(keys, 9) + 1, values, values, y)
  do i = 1, n / 4
    if (y(i) /= sum(values(4 * i - 3:4 * i) * (mod(keys(4 * i - 3:4 * i), 9) + 1))) error stop 2
  end do
end program

! { dg-final { scan-tree-dump-times {prefetches the rows that follow} 1 omp_lite_prefetch } }
! { dg-final { scan-tree-dump-times {prefetches for later atomic} 1 omp_lite_prefetch } }
