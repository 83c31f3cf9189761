! Mapping an object of a derived type maps its allocated components, and attaches them.
! The module stands in for the runtime and keeps the last call's map arrays.
! { dg-do run }
! { dg-require-gcc 15 }
module component_recorder
  use iso_c_binding
  implicit none
  integer, parameter :: to = 1, attach = 80
  integer(c_intptr_t), allocatable :: addresses(:), sizes(:)
  integer, allocatable :: kinds(:)
contains
  subroutine enter_data(device, count, a, s, k) bind(c, name="GOMP_target_enter_exit_data")
    integer(c_int), value :: device
    integer(c_size_t), value :: count
    integer(c_intptr_t) :: a(count), s(count)
    integer(c_short) :: k(count)
    addresses = a; sizes = s; kinds = iand(int(k), 255)
  end subroutine
end module

program components
  use component_recorder
  implicit none
  type row
    integer, allocatable :: cells(:)
  end type
  type(row), target :: rows(300)
  integer :: total, i

  do i = 1, 300, 2
    allocate (rows(i)%cells(i), source=1)
  end do
  !$omp target enter data map(to: rows)
  if (count(kinds == attach) /= 150) error stop "attachments"
  do i = 1, 300, 2
    if (.not. any(addresses == loc(rows(i)%cells) .and. sizes == 4 * i .and. kinds == to)) &
        error stop "a component is missing"
  end do

  !$omp target map(from: total)
  total = sum(rows(299)%cells)
  !$omp end target
  if (total /= 299) error stop "region"
end program
