! A copy that no clause names borrows the original's resources, unless a defined assignment made it.
module handles
  implicit none
  integer :: closed = 0, dropped = 0
  type handle
    integer, pointer :: resource => null()
    integer, allocatable :: own(:)
  contains
    final :: close
  end type
  type, extends(handle) :: wide_handle
    integer :: more = 0
  end type
  type counted
    integer :: id = 0
  contains
    procedure :: share
    generic :: assignment(=) => share
    final :: drop
  end type
  type both
    type(handle) :: h
    type(handle), allocatable :: spare
    type(counted) :: c
  end type
contains
  subroutine close(h)
    type(handle), intent(inout) :: h
    closed = closed + 1
  end subroutine

  subroutine share(to, from)
    class(counted), intent(inout) :: to
    class(counted), intent(in) :: from
    to%id = from%id
  end subroutine

  subroutine drop(c)
    type(counted), intent(inout) :: c
    dropped = dropped + c%id
  end subroutine

  subroutine read_in_tasks(h, b, any)
    type(handle) :: h
    type(both) :: b
    class(handle) :: any
    !$omp task
    if (h%resource + b%h%resource + any%resource + any%own(1) /= 10) error stop "values"
    !$omp end task
    !$omp taskwait
    if (closed /= 0 .or. dropped /= 1) error stop "implicit"
    !$omp parallel default(firstprivate) num_threads(1)
    if (h%resource /= 3) error stop "value"
    !$omp end parallel
    if (closed /= 0) error stop "default"
    !$omp task firstprivate(h, b)
    !$omp end task
    !$omp taskwait
    if (closed /= 3 .or. dropped /= 2) error stop "explicit"
  end subroutine
end module

program implicit_copies
  use handles
  implicit none
  integer, target :: resource = 3
  type(handle) :: h
  type(wide_handle) :: wide
  type(both) :: b

  h%resource => resource; b%h%resource => resource; wide%resource => resource
  h%own = [1]; wide%own = [1]; wide%more = 2; b%c%id = 1
  allocate (b%spare)
  call read_in_tasks(h, b, wide)
end program
