! `threadset(omp_pool)` reaches the pool, and `transparent` orders only what has dependences.
! { dg-do run { target lite } }
! { dg-set-target-env-var OMP_NUM_THREADS 4 }
program main
  use omp_lib
  implicit none
  integer :: started, numbers(2), i, x, y

  started = 0
  !$omp task threadset(omp_pool) shared(started, numbers)
  numbers(1) = merge(omp_get_thread_num(), 0, omp_is_free_agent())
  call bump(started)
  !$omp end task
  call await(started, 1)
  !$omp taskloop threadset(omp_pool) nogroup shared(started, numbers)
  do i = 2, 2
    numbers(i) = omp_get_thread_num()
    call bump(started)
  end do
  call await(started, 2)
  !$omp taskwait
  if (any(numbers /= omp_unassigned_thread)) error stop 1

  ! The last task could not start first if the transparent one depended on all memory.
  started = 0
  x = 0
  !$omp parallel single num_threads(3)
  !$omp task transparent
  !$omp task depend(out: x)
  call await(started, 1)
  x = 1
  !$omp end task
  !$omp end task
  !$omp task depend(in: x)
  if (x /= 1) error stop 2
  !$omp end task
  !$omp task depend(out: y)
  call bump(started)
  !$omp end task
  !$omp end parallel single
contains
  subroutine bump(count)
    integer :: count
    !$omp atomic seq_cst
    count = count + 1
  end subroutine

  ! It comes to no scheduling point.
  subroutine await(count, wanted)
    integer :: count, wanted, seen
    double precision :: start
    start = omp_get_wtime()
    do
      !$omp atomic read seq_cst
      seen = count
      if (seen >= wanted) exit
      if (omp_get_wtime() > start + 20) error stop 9
    end do
  end subroutine
end program
