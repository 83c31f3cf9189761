! Allocatable components go with a `firstprivate` object.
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
  integer :: total

  tiles = tile([1], [2, 3], 4)
  tiles(2, 2)%cells(1) = 7
  many = tiles(:, 1)
  m%tiles = tiles(:, 2)
  !$omp target firstprivate(m, many) map(from: total)
  m%tiles(1)%cells(1) = 10
  many(2)%edges = [20, 30, 40]
  total = m%tiles(1)%cells(1) + m%tiles(2)%cells(1) + many(1)%owner + sum(many(2)%edges)
  !$omp end target
  if (total /= 111 .or. m%tiles(1)%cells(1) /= 1 .or. size(many(2)%edges) /= 2) error stop 2
end program
