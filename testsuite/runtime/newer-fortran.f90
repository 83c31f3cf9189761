! The Fortran forms of the newer routines, and allocators for variables with no descriptor.
! { dg-require-gcc 15 }
! { dg-additional-options "-fopenmp-allocators" }
program newer
  use omp_lib
  implicit none
  integer(omp_interop_kind) :: object
  integer(omp_interop_rc_kind) :: outcome
  integer, allocatable :: scalar
  character(:), pointer :: text
  integer :: round

  if (omp_in_explicit_task()) error stop 1
  if (omp_get_device_from_uid(omp_get_uid_from_device(0_8)) /= omp_initial_device) error stop 2
  text => omp_get_uid_from_device(omp_invalid_device)
  if (associated(text)) error stop 3

  !$omp interop init(target: object)
  if (omp_get_interop_name(object, omp_ipr_vendor) /= 'vendor') error stop 4
  text => omp_get_interop_str(object, omp_ipr_vendor_name, outcome)
  if (associated(text) .or. outcome /= omp_irc_empty) error stop 5
  if (index(omp_get_interop_rc_desc(object, outcome), 'omp_interop_none') == 0) error stop 6

  do round = 1, 3
    !$omp allocators allocate(align(4096): scalar)
    allocate(scalar)
    if (mod(loc(scalar), 4096_8) /= 0) error stop 7
    deallocate(scalar)
    allocate(scalar)
    deallocate(scalar)
  end do
end program
