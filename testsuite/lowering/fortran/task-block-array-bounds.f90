! { dg-do run }
! An automatic array in a BLOCK has its own bounds in each thread and in each task's copy.
program main
  implicit none
  integer :: i
  !$omp parallel num_threads(2)
  !$omp single
  do i = 1, 3
    block
      real :: work(i)
      work = i
      !$omp task
      call sleep(1)
      if (size(work) /= i) error stop 1
      !$omp end task
    end block
  end do
  !$omp end single
  !$omp end parallel
  !$omp parallel do num_threads(3)
  do i = 1, 3
    block
      real :: work(i)
      work = i
      call sleep(1)
      if (size(work) /= i) error stop 2
    end block
  end do
end program
