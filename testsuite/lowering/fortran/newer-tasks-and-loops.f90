! omp_all_memory, inoutset, taskwait nowait, doacross, code between collapsed loops, and assume.
! { dg-do run }
! { dg-require-gcc 14 }
program newer_tasks_and_loops
  implicit none
  integer :: first, second, members, next, row, total, i, j

  first = 0; second = 0; members = 0
  !$omp parallel num_threads(3)
  !$omp single
  !$omp task depend(out: first)
  call linger(); first = 1
  !$omp end task
  !$omp task depend(inout: omp_all_memory)
  second = first + 1
  !$omp end task
  do i = 1, 2
    !$omp task depend(inoutset: second)
    call linger()
    !$omp atomic
    members = members + second
    !$omp end task
  end do
  !$omp taskwait depend(in: second) depend(out: next) nowait
  !$omp taskwait depend(in: next)
  if (members /= 4) error stop "dependences"
  !$omp end single
  !$omp end parallel

  next = 0
  !$omp parallel do num_threads(3) ordered schedule(static, 1)
  do i = 12, 2, -2
    !$omp ordered doacross(sink: omp_cur_iteration - 1)
    call linger()
    next = 10 * next + i / 2
    !$omp ordered doacross(source:)
  end do
  if (next /= 654321) error stop "doacross"

  total = 0
  !$omp parallel do num_threads(3) collapse(2) private(row) reduction(+: total)
  do i = 0, 3
    row = 10 * i
    do j = 0, 2
      total = total + row + j
    end do
  end do
  !$omp assume holds(counted() > 0)
  if (total /= 192) error stop "imperfect nest, or an evaluated assumption"
  !$omp end assume
contains
  subroutine linger()
    use omp_lib
    double precision :: start
    start = omp_get_wtime()
    do while (omp_get_wtime() < start + 0.002d0)
    end do
  end subroutine

  integer function counted()
    total = total + 1
    counted = total
  end function
end program
