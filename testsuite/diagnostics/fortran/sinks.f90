! Sink offsets are measured against the step of the do loop.
! { dg-do compile }
subroutine sinks
  integer :: i
  !$omp do ordered(1)
  do i = 1, 9, 2
    !$omp ordered depend(sink: i - 1) ! { dg-warning "not a multiple of the step of 'i'" }
    !$omp ordered depend(sink: i + 2) ! { dg-warning "waits for a later iteration" }
    !$omp ordered depend(sink: i - 2)
    !$omp ordered depend(source)
  end do
end subroutine
