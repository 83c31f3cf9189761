! A private copy, and each allocated part of it, starts with its type's default initialisation.
module shapes
  implicit none
  integer, target :: landmark = 5
  type point
    integer :: x = 3
    character(4) :: tag = 'ab'
    real :: weights(3) = [1, 2, 3], unset(2)
    integer, pointer :: none(:) => null()
    procedure(), pointer, nopass :: action => null()
  end type
  type, extends(point) :: labelled
    type(point) :: corners(2)
    type(point) :: moved = point(x=9, unset=0)
    type(point), allocatable :: extra(:), absent
    integer :: zeroes(100) = 0
  end type
contains
  elemental logical function is_fresh(p)
    type(point), intent(in) :: p
    is_fresh = p%x == 3 .and. p%tag == 'ab' .and. all(p%weights == [1, 2, 3]) .and. &
               .not. associated(p%none) .and. .not. associated(p%action)
  end function

  subroutine dummies(n, one, fixed, assumed, maybe)
    integer :: n
    type(point) :: one, fixed(n, 2), assumed(:), automatic(n)
    type(point), optional :: maybe
    !$omp parallel private(one, fixed, assumed, automatic, maybe) num_threads(3)
    if (.not. (is_fresh(one) .and. all(is_fresh(fixed)))) error stop "dummy"
    if (.not. (all(is_fresh(assumed)) .and. all(is_fresh(automatic)))) error stop "array"
    if (present(maybe)) error stop "optional"
    !$omp end parallel
  end subroutine
end module

program default_initialisation
  use shapes
  implicit none
  type local
    integer :: count = 11
  end type
  type(point), target :: p, grid(2, 3), row(5)
  type(point), allocatable :: list(:), single
  type(labelled) :: l
  type(local) :: mine
  integer :: i

  allocate (list(-1:2), single, l%extra(2))
  p%x = 0; grid%x = 0; list%x = 0; single%x = 0; l%x = 0; l%extra%x = 0; mine%count = 0
  !$omp parallel private(p, grid, list, single, l, mine) num_threads(3)
  if (.not. (is_fresh(p) .and. all(is_fresh(grid)) .and. mine%count == 11)) error stop "plain"
  if (.not. (all(is_fresh(list)) .and. lbound(list, 1) == -1)) error stop "allocatable"
  if (.not. is_fresh(single)) error stop "scalar"
  if (.not. (is_fresh(l%point) .and. all(is_fresh(l%corners)))) error stop "nested"
  if (l%moved%x /= 9 .or. any(l%zeroes /= 0) .or. allocated(l%absent)) error stop "components"
  if (size(l%extra) /= 2 .or. .not. all(is_fresh(l%extra))) error stop "allocated component"
  !$omp end parallel

  !$omp parallel num_threads(2)
  !$omp do lastprivate(mine)
  do i = 1, 2
    if (mine%count < 11) error stop "lastprivate"
    mine%count = 20 + i
  end do
  !$omp task private(p)
  if (.not. is_fresh(p)) error stop "task"
  !$omp end task
  !$omp taskloop private(grid)
  do i = 1, 4
    if (.not. all(is_fresh(grid))) error stop "taskloop"
  end do
  !$omp end parallel
  if (mine%count /= 22) error stop "copied out"
  !$omp teams private(p) num_teams(2)
  if (.not. is_fresh(p)) error stop "teams"
  !$omp end teams
  !$omp target private(mine)
  if (mine%count /= 11) error stop "target"
  !$omp end target
  !$omp parallel default(private) num_threads(2)
  if (mine%count /= 11) error stop "default(private)"
  !$omp end parallel
  row%x = 0
  call dummies(3, p, grid, row(1:5:2))
  call internal
contains
  subroutine internal
    block
      type in_block
        integer :: count = 13
      end type
      type(in_block) :: b
      b%count = 0
      !$omp parallel private(b) num_threads(2)
      if (b%count /= 13) error stop "block"
      !$omp end parallel
    end block
  end subroutine
end program
