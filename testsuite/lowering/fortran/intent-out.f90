! Passing a shared variable as intent(out) does not read it, so gets no warning.
! { dg-additional-options "-Wall" }
program main
  implicit none
  call check
contains
  subroutine set(value)
    integer, intent(out) :: value
    value = 7
  end subroutine

  subroutine check
    integer :: shared
    !$omp parallel num_threads(2)
    !$omp single
    call set(shared)
    !$omp end single
    !$omp end parallel
    if (shared /= 7) stop 1
  end subroutine
end program
