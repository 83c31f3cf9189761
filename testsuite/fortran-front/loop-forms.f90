! `loop` on DO CONCURRENT, pointers as the variables of loops, and `scan` in a loop with a label.
! { dg-require-gcc 12 }
! { dg-additional-options "-std=legacy" }
program main
  use omp_lib
  implicit none
  integer :: i, j, total, grid(4, 3), sums(4)
  integer, pointer :: p, q

  grid = 0
  i = -1
  total = 0
  !$omp parallel loop num_threads(3) reduction(+: total)
  cells: do concurrent(i=1:4, j=3:1:-1, i /= j)
    if (i == 4) cycle cells
    grid(i, j) = 10 * i + j
    total = total + 1
  end do cells
  !$omp target teams loop
  do concurrent(integer(2) :: k = 1:3) local(j)
    j = k
    grid(4, k) = j
  end do
  !$omp end target teams loop
  if (i /= -1 .or. total /= 6 .or. sum(grid) /= 138 .or. grid(3, 1) /= 31) error stop 1

  allocate (p, q)
  !$omp parallel do collapse(2) num_threads(3)
  do q = 1, 3
    do p = 1, 4
      grid(p, q) = p * q
    end do
  end do
  !$omp parallel do num_threads(3)
  do j = 1, 3
    do p = 1, 4
      grid(p, j) = grid(p, j) + 1
    end do
  end do
  if (sum(grid) /= 72) error stop 2
  !$omp parallel do lastprivate(p) num_threads(3)
  do p = 1, 4
    sums(p) = p
  end do
  if (p /= 5 .or. sum(sums) /= 10) error stop 4
  call count_with(p)
  call count_with()
  if (sum(grid) /= 84) error stop 5

  total = 0
  !$omp parallel do reduction(inscan, +: total)
  do 10 i = 1, 4
    total = total + i
    !$omp scan inclusive(total)
    sums(i) = total
10 continue
  if (any(sums /= [1, 3, 6, 10])) error stop 3
contains
  subroutine count_with(row)
    integer, pointer, optional :: row
    integer :: column

    !$omp parallel do num_threads(3)
    do column = 1, 3
      if (.not. present(row)) cycle
      do row = 1, 4
        grid(row, column) = grid(row, column) + 1
      end do
    end do
  end subroutine
end program
