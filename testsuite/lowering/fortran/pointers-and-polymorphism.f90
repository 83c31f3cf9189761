! Private pointers, associate names and polymorphic objects.
! { dg-do run }
program pointers_and_polymorphism
  use omp_lib
  implicit none
  type shape
    integer :: sides = 0
  end type
  type, extends(shape) :: square
    integer :: width = 2
  end type
  integer, target :: grid(3, 4)
  integer, pointer :: row(:), cell
  class(shape), allocatable :: object
  integer :: i

  grid = 0; row => grid(1, :); cell => grid(1, 1)
  !$omp parallel do num_threads(3) firstprivate(row) lastprivate(cell)
  do i = 1, 3
    if (.not. associated(row, grid(1, :))) error stop "firstprivate"
    row => grid(i, ::2)
    row = i
    cell => row(2)
  end do
  if (size(row) /= 4 .or. .not. associated(cell, grid(3, 3))) error stop "association"
  if (any(grid(:, 3) /= [1, 2, 3]) .or. any(grid(:, 2) /= 0)) error stop "targets"

  associate (column => grid(:, 4), twice => 2 * grid(3, 1))
    !$omp parallel num_threads(3)
    column(omp_get_thread_num() + 1) = twice
    !$omp end parallel
  end associate
  if (any(grid(:, 4) /= 6)) error stop "associate"

  allocate (object, source=square(4, 5))
  call copies_dynamic_type(object)
  if (object%sides /= 4) error stop "original object"

contains

  subroutine copies_dynamic_type(x)
    class(shape) :: x
    !$omp parallel num_threads(3) firstprivate(x)
    x%sides = x%sides + 1
    select type (x)
    type is (square)
      if (x%width /= 5 .or. x%sides /= 5) error stop "polymorphic value"
    class default
      error stop "dynamic type"
    end select
    !$omp end parallel
  end subroutine
end program
