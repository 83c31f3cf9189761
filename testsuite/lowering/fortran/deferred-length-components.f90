! A copy of a derived type has the whole of each deferred-length string component.
! { dg-do run }
program deferred_length_components
  implicit none
  type :: named
    character(:), allocatable :: name, unset
    character(:), pointer :: alias => null()
  end type
  type :: pair
    type(named) :: sides(2)
  end type
  character(5), target :: shared_text = "fixed"
  type(named) :: item
  type(pair) :: both
  integer :: i

  item%name = "a rather long name"
  item%alias => shared_text
  both%sides(2)%name = "the second side"
  !$omp parallel firstprivate(item, both) num_threads(2)
  if (item%name /= "a rather long name" .or. allocated(item%unset)) error stop "firstprivate"
  if (.not. associated(item%alias, shared_text)) error stop "pointer component"
  if (both%sides(2)%name /= "the second side") error stop "nested"
  item%name(1:1) = "A"
  !$omp end parallel
  if (item%name /= "a rather long name") error stop "original"

  !$omp parallel do firstprivate(item) lastprivate(item) num_threads(2)
  do i = 1, 4
    item%name = repeat("x", 10 * i)
  end do
  if (item%name /= repeat("x", 40)) error stop "lastprivate"
end program
