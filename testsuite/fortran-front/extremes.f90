! Strides that run backwards, components in `target update` and `lastprivate`, loops that span most
! of their kind, and a named `collapse`.
! { dg-do run { target lite } }
! { dg-set-target-env-var OMP_LITE_DEVICE check }
program main
  implicit none
  type tile
    integer, allocatable :: cells(:)
  end type
  type mesh
    type(tile), allocatable :: tiles(:)
    integer, allocatable :: owner
  end type
  integer, parameter :: depth = 2
  integer :: a(6, 6), i, j, k
  type(tile) :: tiles(6), grid(2, 2)
  type(mesh) :: m

  a = 1
  call add_one(a(6:1:-2, :))
  call add_one(a(2:6:2, 6:1:-1))
  call add_one
  if (any(a(2::2, :) /= 4 + 3) .or. any(a(1::2, :) /= 1)) error stop 1
  tiles = tile([1, 2])
  call double(tiles(6:1:-1))
  if (any([(tiles(i)%cells(2), i = 1, 6)] /= 4)) error stop 2
  !$omp target enter data map(to: tiles)
  call double(tiles(::5))
  !$omp target exit data map(from: tiles)
  if (tiles(6)%cells(2) /= 8 .or. tiles(5)%cells(2) /= 4) error stop 9

  grid = tile([1])
  !$omp target data map(to: grid)
  grid(2, 2)%cells(1) = 7
  k = 2
  !$omp target update to(grid(1:k, 1:k))
  !$omp target map(from: j)
  j = grid(2, 2)%cells(1)
  grid(1, 2)%cells(1) = 9
  !$omp end target
  !$omp target update from(grid(:, 2))
  !$omp end target data
  if (j /= 7 .or. grid(1, 2)%cells(1) /= 9) error stop 10

  m%tiles = tiles(:2)
  m%owner = 0
  !$omp target teams distribute parallel do lastprivate(m)
  do i = 1, 8
    m%tiles(1)%cells(:) = 0
    m%tiles(2)%cells(:) = i
    m%owner = -i
  end do
  if (any(m%tiles(2)%cells /= 8) .or. m%owner /= -8) error stop 3
  !$omp parallel do lastprivate(m)
  do i = 1, 8
    m%tiles = [tile([i]), tile(null())]
    allocate (m%tiles(2)%cells(i:i + 1), source=i)
  end do
  if (size(m%tiles(1)%cells) /= 1 .or. lbound(m%tiles(2)%cells, 1) /= 8) error stop 4
  if (m%tiles(2)%cells(9) /= 8) error stop 5

  call count_trips(-2000000000, 1000000000, 1000000000, 4)
  call count_trips(2000000000, -1000000000, -1000000000, 4)
  call count_trips(huge(0), -huge(0), 1, 0)
  call count_trips(huge(0), -huge(0), 2, 0)
  call step_by_constants(1000000000, 60_1)

  !$omp parallel do collapse(depth) private(k)
  do j = 1, 6
    k = j
    do i = 1, 6
      a(i, j) = k
    end do
  end do
  if (sum(a) /= 126) error stop 6
contains
  subroutine add_one(x)
    integer, optional :: x(:, :)
    if (.not. present(x)) then
      !$omp target data map(x)
      !$omp end target data
      return
    end if
    !$omp target
    x = x + 1
    !$omp end target
    !$omp target data map(to: x)
    x = x + 1
    !$omp target update to(x)
    !$omp target
    x = x + 1
    !$omp end target
    !$omp target update from(x)
    !$omp end target data
  end subroutine

  subroutine double(x)
    type(tile) :: x(:)
    integer :: i
    !$omp target map(x)
    do i = 1, size(x)
      x(i)%cells(:) = 2 * x(i)%cells
    end do
    !$omp end target
  end subroutine

  subroutine count_trips(first, last, step, expected)
    integer :: first, last, step, expected, i, trips
    integer(8) :: total
    trips = 0
    total = 0
    !$omp parallel do reduction(+: trips, total)
    do i = first, last, step
      trips = trips + 1
      total = total + i
    end do
    if (trips /= expected .or. 2 * total /= expected * (int(first, 8) + last)) error stop 7
  end subroutine

  subroutine step_by_constants(last, short_last)
    integer :: last, i
    integer(1) :: short_last, short
    integer(8) :: total
    total = 0
    !$omp simd reduction(+: total)
    do i = -2000000000, last, 1000000000
      total = total + i
    end do
    !$omp parallel do reduction(+: total)
    do short = -120, short_last, 50
      total = total + short
    end do
    if (total /= -2000000180) error stop 8
  end subroutine
end program
