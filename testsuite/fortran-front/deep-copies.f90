! Allocatable components go with a `firstprivate` object, and with a section in `target update`.
! { dg-do run { target lite } }
! { dg-require-gcc-before 15 }
! { dg-set-target-env-var OMP_LITE_DEVICE check }
program main
  implicit none
  type tile
    integer, allocatable :: cells(:), edges(:), owner
  end type
  type mesh
    type(tile), allocatable :: tiles(:)
  end type
  type(tile) :: tiles(2, 2)
  type(tile), allocatable :: many(:)
  type(mesh) :: m
  integer :: n, total

  tiles = tile([1], [2, 3], 4)
  !$omp target data map(to: tiles)
  tiles(2, 2)%cells(1) = 7
  n = 2
  !$omp target update to(tiles(1:n, 1:n))
  !$omp target map(from: total)
  total = tiles(2, 2)%cells(1)
  !$omp end target
  !$omp end target data
  if (total /= 7) error stop 1

  many = tiles(:, 1)
  m%tiles = tiles(:, 2)
  !$omp target firstprivate(m, many) map(from: total)
  m%tiles(1)%cells(1) = 10
  many(2)%edges = [20, 30, 40]
  total = m%tiles(1)%cells(1) + m%tiles(2)%cells(1) + many(1)%owner + sum(many(2)%edges)
  !$omp end target
  if (total /= 111 .or. m%tiles(1)%cells(1) /= 1 .or. size(many(2)%edges) /= 2) error stop 2
end program
