! An array whose elements are on the device already still needs its descriptor there.
! { dg-require-gcc 12 }
! { dg-set-target-env-var OMP_LITE_DEVICE check }
program device_addresses
  implicit none
  integer, allocatable :: cells(:)
  allocate(cells(3:6), source=1)
  call fill(cells)
  if (any(cells /= 3)) stop 1
contains
  subroutine fill(a)
    integer, allocatable :: a(:)
    !$omp target data map(a) use_device_addr(a)
    !$omp target has_device_addr(a)
    a(:) = lbound(a, 1)
    !$omp end target
    !$omp end target data
  end subroutine
end program
