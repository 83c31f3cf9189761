! An inherited assignment loses none of an extension's values, and a deferred one is never called.
module family
  implicit none
  type base
    integer :: generation = 0
  contains
    procedure :: assign
    generic :: assignment(=) => assign
  end type
  type view
    integer :: length = 0
    integer, pointer :: first => null()
  end type
  type, extends(base) :: middle
    integer :: kept = 0, set = 0
    integer, allocatable :: list(:)
  end type
  type, extends(middle) :: last
    character(:), allocatable :: name
    type(view) :: window
    type(base) :: inner
  end type
  type fresh
    integer :: generation = 0
  contains
    procedure :: renew
    generic :: assignment(=) => renew
  end type
  type, extends(fresh) :: fresher
    integer :: id = 0
  contains
    final :: end_fresher
  end type
  type, abstract :: outline
  contains
    procedure(assignment_of), deferred :: copy
    generic :: assignment(=) => copy
  end type
  type, extends(outline) :: filled
    integer :: value = 0
  contains
    procedure :: copy
  end type
  abstract interface
    subroutine assignment_of(to, from)
      import
      class(outline), intent(inout) :: to
      class(outline), intent(in) :: from
    end subroutine
  end interface
contains
  subroutine assign(to, from)
    class(base), intent(inout) :: to
    class(base), intent(in) :: from
    to%generation = from%generation + 1
    select type (to)
    class is (middle)
      to%set = -1
    end select
  end subroutine

  subroutine renew(to, from)
    class(fresh), intent(out) :: to
    class(fresh), intent(in) :: from
    to%generation = from%generation + 1
  end subroutine

  subroutine end_fresher(x)
    type(fresher), intent(inout) :: x
    if (x%id /= 0) error stop "intent(out) finalised the original's value"
  end subroutine

  subroutine copy(to, from)
    class(filled), intent(inout) :: to
    class(outline), intent(in) :: from
    to%value = -1
  end subroutine
end module

program inherited_assignment
  use family
  implicit none
  type(last) :: x
  type(fresher) :: f
  type(filled) :: one, row(2)
  integer :: i

  x%kept = 1; x%set = 2; x%list = [3, 4]; x%name = "five"; x%window%length = 6
  f%id = 7; row%value = 8
  !$omp parallel firstprivate(x, f, one, row) num_threads(2)
  if (x%generation /= 1 .or. x%inner%generation /= 1 .or. x%set /= -1) error stop "assigned"
  if (x%kept /= 1 .or. any(x%list /= [3, 4]) .or. x%name /= "five") error stop "added"
  if (x%window%length /= 6) error stop "beside a pointer"
  if (f%generation /= 1) error stop "intent(out)"
  if (one%value /= -1 .or. any(row%value /= 8)) error stop "deferred"
  x%list = 0
  !$omp end parallel
  if (any(x%list /= [3, 4])) error stop "original"

  !$omp parallel do lastprivate(x, row) num_threads(2)
  do i = 1, 4
    x%kept = i; x%list = [i, i, i]; x%name = "longer"; row%value = i
  end do
  if (x%kept /= 4 .or. sum(x%list) /= 12 .or. x%name /= "longer") error stop "lastprivate"
  if (any(row%value /= 4)) error stop "deferred lastprivate"

  block
    type, extends(base) :: local
      integer :: kept = 0
    end type
    type(local), save :: y
    y%kept = 9
    !$omp parallel firstprivate(y) num_threads(2)
    if (y%kept /= 9 .or. y%generation /= 1) error stop "block"
    !$omp end parallel
  end block
end program
