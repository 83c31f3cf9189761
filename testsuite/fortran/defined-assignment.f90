! Copies in and out go through a type-bound defined assignment, also those of components.
module counters
  implicit none
  type counted
    integer :: value = 0, generation = 0
  contains
    procedure :: from_integer, assign
    generic :: assignment(=) => from_integer, assign
  end type
  type, extends(counted) :: doubled
  contains
    procedure :: assign => assign_doubled
  end type
  type scalar_only
    integer :: generation = 0
  contains
    procedure, private, pass(from) :: copy
    generic :: assignment(=) => copy
  end type
  type outer
    integer :: plain = 0
    type(counted) :: inner, pair(2)
    type(counted), allocatable :: more(:)
  end type
  type(counted) :: per_thread
  !$omp threadprivate(per_thread)
contains
  subroutine from_integer(to, from)
    class(counted), intent(inout) :: to
    integer, intent(in) :: from
    to%value = from
  end subroutine

  elemental subroutine assign(to, from)
    class(counted), intent(inout) :: to
    class(counted), intent(in) :: from
    to%value = from%value
    to%generation = from%generation + 1
  end subroutine

  elemental subroutine assign_doubled(to, from)
    class(doubled), intent(inout) :: to
    class(counted), intent(in) :: from
    to%value = 2 * from%value
  end subroutine

  subroutine copy(to, from)
    type(scalar_only), intent(out) :: to
    class(scalar_only), intent(in) :: from
    to%generation = from%generation + 1
  end subroutine
end module

program defined_assignment
  use counters
  implicit none
  type, extends(counted) :: inheriting
  end type
  type(counted) :: c, row(3)
  type(doubled) :: d
  type(inheriting) :: heir
  class(counted), allocatable :: dynamic
  type(scalar_only) :: s, several(2)
  type(outer) :: o
  integer :: i

  allocate (doubled :: dynamic)
  allocate (o%more(2))
  c%value = 4; row%value = 5; d%value = 6; dynamic%value = 7; o%plain = 8
  !$omp parallel firstprivate(c, row, d, heir, dynamic, s, several, o) num_threads(3)
  if (c%value /= 4 .or. c%generation /= 1 .or. heir%generation /= 1) error stop "scalar"
  if (any(row%value /= 5 .or. row%generation /= 1)) error stop "elemental"
  if (d%value /= 12 .or. dynamic%value /= 14) error stop "overridden"
  if (s%generation /= 1 .or. any(several%generation /= 0)) error stop "not elemental"
  if (o%plain /= 8 .or. o%inner%generation /= 1) error stop "component"
  if (any(o%pair%generation /= 1) .or. any(o%more%generation /= 1)) error stop "array component"
  !$omp end parallel

  !$omp parallel do lastprivate(c, o) num_threads(3)
  do i = 1, 6
    c%value = i; o%plain = i; o%more%value = i
  end do
  if (c%value /= 6 .or. c%generation /= 1) error stop "lastprivate"
  if (o%plain /= 6 .or. o%inner%generation /= 1 .or. any(o%more%value /= 6)) error stop "last parts"

  i = 0
  per_thread%value = 9
  !$omp parallel copyin(per_thread) private(s) reduction(+: i) num_threads(3)
  if (per_thread%value /= 9) error stop "copyin"
  !$omp single
  s%generation = 10
  !$omp end single copyprivate(s)
  i = per_thread%generation + s%generation
  !$omp task firstprivate(c)
  if (c%generation /= 2) error stop "task"
  !$omp end task
  !$omp end parallel
  if (i /= 2 + 32) error stop "copyin and copyprivate"
end program
