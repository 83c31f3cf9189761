! Tasks with dependences, detach, task reductions, and taskloop.
! { dg-do run }
! { dg-additional-options "-cpp" }
program tasks
  use omp_lib
  implicit none
  integer :: cells(4), digits, total, last, i
  integer(omp_depend_kind) :: object
  integer(omp_event_handle_kind) :: event

  cells = 0; digits = 0; total = 0
  !$omp parallel num_threads(3)
  !$omp single
  if (fibonacci(10) /= 55) error stop "recursion"

#if __GNUC__ >= 12
  !$omp depobj(object) depend(inout: digits)
  do i = 1, 4
    !$omp task depend(depobj: object) depend(out: cells(i))
    digits = 10 * digits + i
    cells(i) = digits
    !$omp end task
  end do
  !$omp taskwait depend(iterator(k = 4:1:-1), in: cells(k))
  if (any(cells /= [1, 12, 123, 1234])) error stop "depend"
  !$omp depobj(object) destroy
#endif

  !$omp task detach(event) depend(out: last)
  !$omp end task
  !$omp task depend(in: last)
  if (digits /= 0) error stop "detach"
  !$omp end task
  digits = 0
  call omp_fulfill_event(event)
  !$omp taskwait

#if __GNUC__ >= 12
  cells = 2
  !$omp taskgroup task_reduction(+: total, cells)
  do i = 1, 5
    !$omp task in_reduction(+: total, cells)
    total = total + i; cells = cells + 1
    !$omp end task
  end do
  !$omp end taskgroup
  if (total /= 15 .or. any(cells /= 7)) error stop "task_reduction"
#endif

  total = 15
  !$omp taskloop grainsize(3) reduction(+: total) lastprivate(last)
  do i = 20, 1, -2
    total = total + i; last = i
  end do
  if (total /= 125 .or. last /= 2) error stop "taskloop"
  !$omp end single
  !$omp end parallel

contains

  recursive integer function fibonacci(n) result(value)
    integer, intent(in) :: n
    integer :: left, right
    value = n
    if (n < 2) return
    !$omp task shared(left)
    left = fibonacci(n - 1)
    !$omp end task
    !$omp task shared(right) final(n < 5)
    right = fibonacci(n - 2)
    !$omp end task
    !$omp taskwait
    value = left + right
  end function
end program
