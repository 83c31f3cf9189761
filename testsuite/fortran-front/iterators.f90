! Items that stand for many: iterators, sections with gaps, and arrays of a type that has a mapper.
! { dg-set-target-env-var OMP_LITE_DEVICE check }
program main
  implicit none
  type row
    integer :: length, unmoved
    integer, pointer :: cells(:)
  end type
  type(row), allocatable :: rows(:)
  integer :: grid(4, 0:5), expected(4, 0:5), i, n, total, ubound

  grid = 0
  expected = 0
  ubound = 5
  !$omp target data map(to: grid)
  !$omp target
  grid = 1
  !$omp end target
  !$omp target update from(grid(2, :), grid(3:4, 2:3))
  !$omp target update from(grid(4:1:-3, 1:ubound:4)) if(.true.)
  !$omp target update from(iterator(i = 0:4:4): grid(1, i)) from(present: grid(1:0, 2:3))
  expected(2, :) = 1
  expected(3:4, 2:3) = 1
  expected(4:1:-3, 1:5:4) = 1
  expected(1, 0:4:4) = 1
  if (any(grid /= expected)) error stop 1
  grid = 2
  !$omp target update to(grid(:, ::2)) nowait depend(out: grid)
  !$omp target map(from: total) depend(in: grid)
  total = sum(grid)
  !$omp end target
  !$omp end target data
  if (total /= 36) error stop 2

  n = 5
  allocate (rows(n))
  do i = 1, n
    allocate (rows(i)%cells(i), source=i)
    rows(i)%length = i
  end do
  i = n
  !$omp target map(rows) map(iterator(i = 1:i), tofrom: rows(i)%cells)
  do i = 1, n
    rows(i)%cells = rows(i)%cells + 1
  end do
  !$omp end target
  if (any([(any(rows(i)%cells /= i + 1), i = 1, n)])) error stop 3

  !$omp target enter data map(to: rows)
  !$omp target enter data map(iterator(integer(8) :: k = 2:n), to: rows(k)%cells(2:))
  rows(4)%cells = 0
  !$omp target update to(iterator(k = 4:4): rows(k)%cells(3:4))
  !$omp target
  rows(5)%cells(5) = sum(rows(4)%cells(2:))
  !$omp end target
  !$omp target exit data map(iterator(k = 2:n), from: rows(k)%cells(2:))
  !$omp target exit data map(release: rows)
  if (rows(5)%cells(5) /= 5) error stop 4

  !$omp target data map(iterator(k = 1:n), to: rows(k)%cells)
  rows(2)%cells = 0
  !$omp target update from(rows(2)%cells)
  !$omp end target data
  if (any(rows(2)%cells /= 3)) error stop 5

  call use_mappers(rows)
contains
  subroutine use_mappers(rows)
    type(row), allocatable :: rows(:), none(:)
    !$omp declare mapper(row :: r) map(r, r%cells)
    !$omp declare mapper(lengths: row :: r) map(r%length)
    type table
      type(row) :: heading, lines(2)
    end type
    type(table) :: tables(2)
    integer :: i

    !$omp target
    do i = 1, size(rows)
      rows(i)%cells = -rows(i)%length
    end do
    !$omp end target
    if (any([(any(rows(i)%cells /= -i), i = 1, size(rows))])) error stop 6

    !$omp target enter data map(to: rows(2:3), none)
    rows(2)%cells = 0
    !$omp target exit data map(from: rows(2:3), none)
    if (any(rows(2)%cells /= -2)) error stop 7

    rows%unmoved = 0
    !$omp target map(mapper(lengths), tofrom: rows)
    rows%unmoved = 1
    rows%length = 2 * rows%length
    !$omp end target
    if (any(rows%unmoved /= 0) .or. rows(3)%length /= 6) error stop 8

    tables = table(rows(1), rows(2:3))
    tables(2)%lines(2) = rows(4)
    !$omp target
    tables(2)%heading%cells(1) = sum(tables(2)%lines(2)%cells)
    !$omp end target
    if (rows(1)%cells(1) /= -16) error stop 9
  end subroutine
end program
