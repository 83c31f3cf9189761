! The newer names of omp_lib through a module, under other names, and before `function`.
! { dg-do run { target lite } }
module passes_on
  use omp_lib
end module

integer(omp_interop_kind) function nothing()
  use omp_lib
  nothing = omp_interop_none
end function

program main
  use passes_on, only: omp_initial_device
  use omp_lib, only: in_task => omp_in_explicit_task, unassigned => omp_unassigned_thread
  implicit none
  integer(8), external :: nothing
  logical :: is_inside
  !$omp task shared(is_inside)
  is_inside = in_task()
  !$omp end task
  !$omp taskwait
  if (in_task() .or. .not. is_inside) error stop 1
  if (omp_initial_device /= -1 .or. unassigned /= -42 .or. nothing() /= 0) error stop 2
end program
