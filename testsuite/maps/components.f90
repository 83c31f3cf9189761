! Components of an element of an allocatable component, mapped without the rest.
! { dg-require-gcc 16 }
! { dg-set-target-env-var OMP_LITE_DEVICE check }
program components
  implicit none
  type tile
    integer, allocatable :: old(:), new(:)
  end type
  type mesh
    type(tile), allocatable :: tiles(:)
  end type
  type(mesh) :: m
  allocate(m%tiles(3))
  m%tiles(2)%old = [1, 2]
  m%tiles(2)%new = [0, 0]
  !$omp target enter data map(to: m%tiles(2)%old, m%tiles(2)%new)
  !$omp target
  m%tiles(2)%new(:) = 2 * m%tiles(2)%old
  !$omp end target
  !$omp target exit data map(from: m%tiles(2)%old, m%tiles(2)%new)
  if (any(m%tiles(2)%new /= [2, 4])) stop 1
end program
