! Every copy that a clause names is finalised once, by the final subroutine for its rank.
module resources
  implicit none
  integer :: scalars = 0, matrices = 0, elements = 0
  type handle
    integer :: id = 0
  contains
    final :: close_one, close_matrix
  end type
  type cell
    integer :: id = 0
  contains
    final :: close_cell
  end type
  type owner
    type(handle) :: own
    integer, allocatable :: numbers(:)
  end type
  type holder
    type(handle), allocatable :: held
    type(cell), allocatable :: cells(:)
    class(handle), allocatable :: any
    type(handle), pointer :: borrowed => null()
  end type
  !$omp declare reduction(+: cell: omp_out%id = omp_out%id + omp_in%id)
contains
  subroutine close_one(h)
    type(handle), intent(inout) :: h
    !$omp atomic
    scalars = scalars + h%id
  end subroutine

  subroutine close_matrix(h)
    type(handle), intent(inout) :: h(:, :)
    if (any(shape(h) /= [2, 3])) error stop "shape"
    !$omp atomic
    matrices = matrices + h(2, 3)%id
  end subroutine

  impure elemental subroutine close_cell(c)
    type(cell), intent(inout) :: c
    !$omp atomic
    elements = elements + c%id
  end subroutine

  subroutine expect(what, counts)
    character(*) :: what
    integer :: counts(3)
    if (any([scalars, matrices, elements] /= counts)) then
      print *, what, scalars, matrices, elements
      error stop
    end if
    scalars = 0; matrices = 0; elements = 0
  end subroutine
end module

program finalisation
  use resources
  implicit none
  type(handle), target :: h, matrix(2, 3)
  type(handle), allocatable :: grown(:, :)
  type(handle), pointer :: alias
  type(cell) :: c, cells(4)
  type(owner) :: o
  type(holder) :: box
  integer :: i

  allocate (grown(2, 3), box%held, box%cells(2), box%any, o%numbers(3))
  call expect("start", [0, 0, 0])
  !$omp parallel private(h, matrix, grown, cells) num_threads(3)
  h%id = 1; matrix%id = 1; grown%id = 10; cells%id = 1
  !$omp end parallel
  call expect("private", [3, 33, 12])

  h%id = 1000; alias => h; box%borrowed => h
  o%own%id = 1; box%held%id = 10; box%any%id = 100; box%cells%id = 1
  !$omp parallel firstprivate(o, box, alias) num_threads(2)
  if (o%own%id + box%held%id + alias%id /= 1011) error stop "values"
  !$omp end parallel
  call expect("components", [222, 0, 4])

  h%id = 1
  !$omp parallel firstprivate(h) num_threads(2)
  !$omp end parallel
  call expect("unused", [2, 0, 0])

  !$omp parallel num_threads(2)
  !$omp single
  !$omp task firstprivate(h)
  h%id = 5
  !$omp end task
  !$omp taskloop private(c) num_tasks(3)
  do i = 1, 6
    c%id = 1
  end do
  !$omp end single
  !$omp end parallel
  call expect("tasks", [5, 0, 3])
  call orphaned
  call expect("implicit", [0, 0, 0])

  !$omp target firstprivate(h)
  h%id = h%id + 1
  !$omp end target
  call expect("target", [2, 0, 0])

  !$omp parallel reduction(+: c) num_threads(2)
  c%id = 1
  !$omp end parallel
  if (c%id /= 2 .or. elements < 2) error stop "reduction"
contains
  subroutine orphaned
    type(handle) :: local
    local%id = 6
    !$omp task
    local%id = local%id + 1
    !$omp end task
    !$omp taskwait
    local%id = 0
  end subroutine
end program
