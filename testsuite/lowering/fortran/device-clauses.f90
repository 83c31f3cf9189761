! declare target, target update, target tasks, and the clauses that pass device addresses.
! { dg-do run }
! { dg-require-gcc 12 }
module device_data
  implicit none
  integer :: resident = 1, linked = 2
  !$omp declare target to(resident) link(linked)
contains
  integer function twice(value)
    !$omp declare target to(twice) device_type(any)
    integer, intent(in) :: value
    twice = 2 * value
  end function
end module

program device_clauses
  use device_data
  use omp_lib
  implicit none
  integer, target :: cells(4)
  integer :: threads

  resident = 3
  !$omp target update to(resident)
  !$omp target map(always, close, to: linked) device(device_num: 0) nowait depend(out: resident)
  resident = twice(resident) + linked
  !$omp end target
  !$omp target update from(resident) depend(in: resident)
  if (resident /= 8) error stop "declare target"

  cells = 0
  !$omp target data map(cells) use_device_addr(cells)
  call set_first(cells)
  !$omp target has_device_addr(cells)
  cells(2) = cells(1) + 1
  !$omp end target
  !$omp end target data
  if (any(cells /= [5, 6, 0, 0])) error stop "device addresses"

  !$omp teams num_teams(1:1) thread_limit(2)
  !$omp parallel masked num_threads(4)
  threads = omp_get_num_threads()
  !$omp end parallel masked
  !$omp end teams
  if (threads > 2) error stop "thread_limit"
contains
  subroutine set_first(values)
    integer, target :: values(4)
    !$omp target data use_device_ptr(values)
    !$omp target is_device_ptr(values)
    values(1) = 5
    !$omp end target
    !$omp end target data
  end subroutine
end program
