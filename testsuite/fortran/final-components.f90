! A copy's own final subroutine runs first, then those of its components, then its parent's.
module parts
  implicit none
  private
  public :: leaf, sized, plain_holder, holder, child, any_rank, expect
  character(40) :: trail = ""
  type leaf
    integer :: id = 1
    real, allocatable :: data(:)
  contains
    final :: end_leaf, end_leaves
  end type
  type sized
    integer :: id = 1
  contains
    final :: end_three
  end type
  type plain_holder
    type(leaf) :: pair(2)
  end type
  type holder
    type(leaf) :: pair(2)
    type(plain_holder) :: nested
  contains
    final :: end_holder
  end type
  type, extends(sized) :: child
    type(leaf) :: own
  contains
    final :: end_children
  end type
  type any_rank
    integer :: id = 1
  contains
    final :: end_any
  end type
contains
  subroutine end_any(x)
    type(any_rank), intent(inout) :: x(..)
    call note(achar(iachar("0") + size(x)))
  end subroutine

  subroutine note(letter)
    character :: letter
    trail = trim(trail) // letter
  end subroutine

  subroutine end_leaf(x)
    type(leaf), intent(inout) :: x
    call note("l")
  end subroutine

  subroutine end_leaves(x)
    type(leaf), intent(inout) :: x(:)
    if (any(x%id /= [1, 2])) error stop "leaves"
    call note("L")
  end subroutine

  subroutine end_three(x)
    type(sized), intent(inout) :: x(3)
    if (any(x%id /= [4, 5, 6])) error stop "parents"
    call note("S")
  end subroutine

  subroutine end_holder(x)
    type(holder), intent(inout) :: x
    call note("h")
  end subroutine

  subroutine end_children(x)
    type(child), intent(inout) :: x(:)
    call note("C")
  end subroutine

  subroutine expect(wanted)
    character(*) :: wanted
    if (trail /= wanted) error stop wanted // " /= " // trail
    trail = ""
  end subroutine
end module

program final_components
  use parts
  implicit none
  type(plain_holder) :: p
  type(holder) :: h
  type(child) :: children(3)
  type(any_rank) :: single, grid(2, 3)

  p%pair(2)%id = 2; h%pair(2)%id = 2; h%nested%pair(2)%id = 2
  p%pair(2)%data = [1.0]
  children%id = [4, 5, 6]
  !$omp parallel firstprivate(p) num_threads(1)
  !$omp end parallel
  call expect("L")
  !$omp parallel firstprivate(h) num_threads(1)
  !$omp end parallel
  call expect("hLL")
  !$omp parallel firstprivate(children) num_threads(1)
  !$omp end parallel
  call expect("ClllS")
  !$omp parallel private(single) num_threads(1)
  !$omp end parallel
  !$omp parallel private(grid) num_threads(1)
  !$omp end parallel
  call expect("16")
  block
    type local
      type(leaf) :: one
    end type
    type, extends(leaf) :: local_leaf
    end type
    type(local), save :: a
    type(local_leaf), save :: b
    !$omp parallel firstprivate(a, b) num_threads(1)
    a%one%id = b%id
    !$omp end parallel
    call expect("ll")
  end block
end program
