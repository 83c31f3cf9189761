! A copy of a polymorphic variable or component has its dynamic type, and memory of its own.
module animals
  implicit none
  type animal
    integer :: legs = 4
  end type
  type, extends(animal) :: bird
    integer :: feathers(40) = 7
    integer, allocatable :: eggs(:)
  end type
  type cage
    class(animal), allocatable :: one, flock(:, :), empty
    class(*), allocatable :: anything, text, numbers(:)
    class(animal), pointer :: visitor => null()
  end type
  type(cage) :: per_thread
  !$omp threadprivate(per_thread)
contains
  subroutine hatch(a, eggs)
    class(animal) :: a
    integer :: eggs
    select type (a)
    type is (bird)
      a%eggs = spread(1, 1, eggs)
    end select
  end subroutine

  integer function eggs_of(a)
    class(*) :: a
    eggs_of = -1
    select type (a)
    type is (bird)
      eggs_of = 0
      if (any(a%feathers /= 7)) error stop "feathers"
      if (allocated(a%eggs)) eggs_of = sum(a%eggs)
    end select
  end function

  subroutine fill(c, eggs)
    type(cage), intent(out) :: c
    integer :: eggs
    allocate (bird :: c%one, c%flock(2, 0:2))
    call hatch(c%one, eggs)
    call hatch(c%flock(2, 2), eggs + 1)
    allocate (c%anything, source=c%one)
    allocate (c%text, source=repeat('word', 20))
    allocate (c%numbers, source=[1d0, 2d0, 3d0])
  end subroutine

  subroutine check(c, eggs)
    type(cage) :: c
    integer :: eggs
    if (eggs_of(c%one) /= eggs .or. eggs_of(c%anything) /= eggs) error stop "scalar component"
    if (eggs_of(c%flock(2, 2)) /= eggs + 1 .or. allocated(c%empty)) error stop "array component"
    select type (text => c%text)
    type is (character(*))
      if (text /= repeat('word', 20)) error stop "text"
    class default
      error stop "text's type"
    end select
    select type (numbers => c%numbers)
    type is (real(8))
      if (any(numbers /= [1, 2, 3])) error stop "numbers"
    class default
      error stop "numbers' type"
    end select
  end subroutine

  subroutine dummy(a)
    class(animal) :: a
    !$omp parallel firstprivate(a) num_threads(2)
    if (eggs_of(a) /= 2) error stop "dummy"
    call hatch(a, 9)
    !$omp end parallel
    !$omp task
    if (eggs_of(a) /= 2) error stop "dummy in a task"
    !$omp end task
    !$omp taskwait
    !$omp parallel private(a) num_threads(2)
    if (eggs_of(a) /= 0) error stop "private dummy"
    !$omp end parallel
  end subroutine
end module

program polymorphic_copies
  use animals
  implicit none
  type(cage) :: c, cages(2)
  class(animal), allocatable :: pet, pets(:)
  class(*), allocatable :: thing
  integer :: i

  call fill(c, 3); call fill(cages(1), 4); call fill(cages(2), 5); call fill(per_thread, 6)
  allocate (bird :: pet, pets(3), thing)
  call hatch(pet, 2); call hatch(pets(3), 8)
  !$omp parallel firstprivate(c, cages, pet, thing) copyin(per_thread) num_threads(3)
  call check(c, 3); call check(cages(2), 5); call check(per_thread, 6)
  if (eggs_of(pet) /= 2 .or. eggs_of(thing) /= 0) error stop "variables"
  call hatch(c%one, 20); call hatch(pet, 20)
  !$omp single
  call fill(c, 10)
  !$omp end single copyprivate(c)
  call check(c, 10)
  !$omp task
  call check(c, 10)
  !$omp end task
  call fill(c, 11)
  !$omp end parallel
  call check(c, 3)
  call dummy(pet)
  if (eggs_of(pet) /= 2 .or. eggs_of(pets(3)) /= 8) error stop "originals"

  !$omp parallel private(c, pet, pets) num_threads(2)
  if (eggs_of(pets(3)) /= 0) error stop "private array"
  if (eggs_of(c%one) /= 0 .or. eggs_of(pet) /= 0 .or. size(c%flock) /= 6) error stop "private"
  !$omp end parallel
  !$omp parallel do lastprivate(c, pet) num_threads(2)
  do i = 1, 4
    call fill(c, i)
    deallocate (pet)
    allocate (animal :: pet)
  end do
  call check(c, 4)
  if (eggs_of(pet) /= -1) error stop "lastprivate"
end program
