! target regions with scalars, sections, allocatables and components; teams; declare variant.
! { dg-do run }
! { dg-additional-options "-cpp" }
module variants
  implicit none
contains
  integer function in_teams()
    in_teams = 2
  end function
  integer function place()
#if __GNUC__ >= 12
    !$omp declare variant(in_teams) match(construct={teams})
#endif
    place = 1
  end function
end module

program target_and_teams
  use omp_lib
  use variants
  implicit none
  type mesh
    integer :: size
    integer, pointer :: nodes(:)
  end type
  integer :: scalar, total, owner(12), i
  integer, allocatable :: heap(:)
  integer, target :: nodes(4)
  type(mesh) :: m

  scalar = 1; heap = [1, 2, 3]; nodes = 0; m%size = 4; m%nodes => nodes; total = 0
  !$omp target enter data map(to: heap)
  !$omp target map(tofrom: m%nodes(2:3)) map(to: m%size)
  scalar = scalar + 10
  heap = heap + scalar
  m%nodes(2:3) = m%size
  !$omp end target
  !$omp target exit data map(from: heap)
  if (scalar /= 1 .or. any(heap /= [12, 13, 14]) .or. any(nodes /= [0, 4, 4, 0])) error stop "target"

  !$omp target defaultmap(tofrom: scalar)
  scalar = sum(heap)
  !$omp end target
  if (scalar /= 39) error stop "defaultmap"

  !$omp target teams distribute parallel do simd num_teams(2) num_threads(2) reduction(+: total)
  do i = 1, 12
    total = total + i
  end do
  !$omp teams distribute num_teams(3) dist_schedule(static, 2)
  do i = 1, 12
    owner(i) = 10 * place() + omp_get_team_num()
  end do
  if (total /= 78 .or. place() /= 1) error stop "combined"
  if (any(owner /= [(merge(20, 10, __GNUC__ >= 12) + mod(i / 2, 3), i = 0, 11)])) error stop "distribute"
end program
