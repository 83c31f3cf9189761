! An array with a descriptor maps as its data, then the descriptor, then the pointer within that.
! The module stands in for the runtime and keeps the last call's map arrays.
! { dg-do run }
module recorder
  use iso_c_binding
  implicit none
  ! The low byte of a kind in libgomp's ABI.
  integer, parameter :: to = 1, from = 2, tofrom = 3, pointer_kind = 4, pointer_set = 5
  integer, parameter :: release = 23, always_pointer = 29, implicit_flag = 96
  integer(c_intptr_t), allocatable :: addresses(:), sizes(:)
  integer, allocatable :: kinds(:)

contains

  subroutine enter_or_exit(device, count, a, s, k) bind(c, name="GOMP_target_enter_exit_data")
    integer(c_int), value :: device
    integer(c_size_t), value :: count
    integer(c_intptr_t) :: a(count), s(count)
    integer(c_short) :: k(count)
    if (device /= -1) error stop "the default device"
    addresses = a; sizes = s; kinds = iand(int(k), 255)
  end subroutine

  subroutine region(device, body, count, a, s, k) bind(c, name="GOMP_target_ext")
    integer(c_int), value :: device
    type(c_funptr), value :: body
    integer(c_size_t), value :: count
    integer(c_intptr_t) :: a(count), s(count)
    integer(c_short) :: k(count)
    if (.not. c_associated(body)) error stop "the outlined region"
    call enter_or_exit(device, count, a, s, k)
  end subroutine

  ! The index of an entry that must be there.
  integer function entry_of(address, bytes, kind)
    integer(c_intptr_t) :: address
    integer :: bytes, kind
    entry_of = findloc(addresses == address .and. sizes == bytes .and. kinds == kind, .true., 1)
    if (entry_of == 0) error stop "an entry is missing"
  end function

  ! The runtime finds a descriptor and its pointer by their place after the data.
  subroutine check_descriptor_after(data, bias)
    integer :: data, bias
    if (kinds(data + 1) /= pointer_set .or. sizes(data + 1) /= 64) error stop "descriptor"
    if (all(kinds(data + 2) /= [pointer_kind, always_pointer])) error stop "pointer"
    if (addresses(data + 2) /= addresses(data + 1) .or. sizes(data + 2) /= bias) error stop "bias"
  end subroutine
end module

program descriptors
  use recorder
  implicit none
  integer, allocatable, target :: heap(:)
  integer, pointer :: view(:)
  integer :: plain(10)

  allocate (heap(8)); view => heap(2:7)

  !$omp target enter data map(to: heap)
  call check_descriptor_after(entry_of(loc(heap), 32, to), 0)

  !$omp target map(tofrom: heap(3:5))
  heap(3) = 1
  !$omp end target
  call check_descriptor_after(entry_of(loc(heap(3)), 12, tofrom), 8)

  !$omp target
  heap(3) = 1
  !$omp end target
  call check_descriptor_after(entry_of(loc(heap), 32, tofrom + implicit_flag), 0)

  !$omp target map(from: view) map(to: plain(2:4))
  view(1) = plain(2)
  !$omp end target
  call check_descriptor_after(entry_of(loc(heap(2)), 24, from), 0)
  if (count(addresses == loc(plain(2)) .and. sizes == 12 .and. kinds == to) /= 1) error stop "section"

  !$omp target exit data map(from: heap)
  if (kinds(entry_of(loc(heap), 32, from) + 1) /= release) error stop "exit data"
end program
