! { dg-do run }
! Threads that call a function with a deferred-length result each get their own length.
program main
  use omp_lib
  implicit none
  character(:), allocatable :: text
  integer :: n
  !$omp parallel num_threads(3) private(n, text)
  n = omp_get_thread_num() + 1
  text = stars(n)//stars(one_after_barrier())
  if (len(text) /= n + 1) error stop 1
  !$omp end parallel
contains
  function stars(count)
    integer, intent(in) :: count
    character(:), allocatable :: stars
    stars = repeat('*', count)
  end function
  integer function one_after_barrier()
    !$omp barrier
    one_after_barrier = 1
  end function
end program
