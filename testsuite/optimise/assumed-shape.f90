! At -O2, a loop over an assumed-shape array gets a version for a stride of 1. Others still work.
! { dg-require-gcc 12 }
! { dg-additional-options "-fno-inline -fno-ipa-cp -fdump-tree-lversion-details" }
module scaling
  implicit none
contains
  subroutine double(cells)
    real, intent(inout) :: cells(:)
    integer :: i
    !$omp parallel do num_threads(2)
    do i = 1, size(cells)
      cells(i) = 2 * cells(i)
    end do
  end subroutine
end module

program assumed_shape
  use scaling
  implicit none
  real :: cells(100) = 1
  call double(cells)
  call double(cells(::2))
  if (any(cells(1::2) /= 4) .or. any(cells(2::2) /= 2)) stop 1
end program

! { dg-final { scan-tree-dump {versioned this loop for when certain strides are 1} lversion } }
