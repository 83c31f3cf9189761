! What a region reaches by another name, or beside what it names, is on the device too.
! { dg-additional-options "-w" { target gcc>=15 } } It warns of polymorphic items.
! { dg-set-target-env-var OMP_LITE_DEVICE check }
module objects
  implicit none
  type state
    integer :: n
    real, allocatable :: a(:), b(:)
    integer, allocatable :: scalar
  end type
contains
  subroutine enter(this, absent)
    class(state) :: this
    type(state), optional, allocatable :: absent
    !$omp target enter data map(to: this, absent)
    !$omp target update to(absent)
    !$omp target exit data map(from: absent)
  end subroutine

  subroutine leave(this)
    class(state) :: this
    !$omp target exit data map(from: this)
  end subroutine

  subroutine set_ranked(any_rank)
    real :: any_rank(..)
    select rank (any_rank)
    rank (1)
      !$omp target
      any_rank(2) = 5
      !$omp end target
    end select
  end subroutine

  subroutine set_on_device(pair)
    real :: pair(2)
    !$omp target has_device_addr(pair)
    pair = 7
    !$omp end target
  end subroutine
end module

program main
  use objects
  use omp_lib
  implicit none
  type(state), target :: x
  class(state), allocatable, target :: polymorphic
  class(state), pointer :: to_polymorphic
  real, allocatable, target :: whole(:)
  real, pointer :: middle(:)

  x = state(2, [1, 2], [3], 4)
  associate (n => x%n, a => x%a, scalar => x%scalar)
    !$omp target
    a(n) = n
    scalar = 9
    !$omp end target
  end associate
  associate (y => x)
    !$omp target
    y%b = y%n
    !$omp end target
  end associate
  if (x%a(2) /= 2 .or. x%scalar /= 9 .or. x%b(1) /= 2) error stop 1

  allocate (polymorphic, source=x)
  select type (polymorphic)
  type is (state)
    !$omp target
    polymorphic%a(1) = 6
    !$omp end target
  end select
  if (polymorphic%a(1) /= 6) error stop 2
  to_polymorphic => polymorphic
  !$omp target
  to_polymorphic%a(1) = 8
  !$omp end target
  if (polymorphic%a(1) /= 8) error stop 3

  whole = [1, 2, 3, 4]
  middle => whole(2:3)
  !$omp target
  middle = middle + whole(1)
  !$omp end target
  if (whole(2) /= 3) error stop 4
  call set_ranked(whole)
  if (whole(2) /= 5) error stop 5
  !$omp target enter data map(to: whole(3:4))
  !$omp target data use_device_addr(whole(3:4))
  call set_on_device(whole(3:4))
  !$omp end target data
  !$omp target exit data map(from: whole(3:4))
  if (any(whole /= [1, 5, 7, 7])) error stop 6

  !$omp target map(x%a) device(omp_default_device)
  x%a(x%n) = x%b(1) + 1
  x%n = 1
  !$omp end target
  if (x%a(2) /= 3 .or. x%n /= 1) error stop 7

  ! The host's components stay as they are, whatever they were when the object was entered.
  deallocate (x%scalar)
  call enter(x)
  !$omp target exit data map(delete: x%b)
  deallocate (x%b)
  x%scalar = 1
  !$omp target update from(x)
  call leave(x)
  if (allocated(x%b) .or. .not. allocated(x%scalar)) error stop 9
end program
