! Cancellation ends a loop that would never end, and skips the rest of a region.
! { dg-set-target-env-var OMP_CANCELLATION "true" }
! { dg-do run }
program cancel
  use omp_lib
  implicit none
  integer :: i

  !$omp parallel num_threads(2)
  !$omp do schedule(static, 1)
  do i = 1, 2
    !$omp cancel do if(i == 1)
    do
      !$omp cancellation point do
    end do
  end do
  !$omp cancel parallel if(omp_get_thread_num() == 0)
  !$omp barrier
  error stop "went past a cancelled barrier"
  !$omp end parallel
end program
