! do loops with each schedule, steps known only at run time, collapse, linear and ordered.
! { dg-do run }
! { dg-additional-options "-cpp" }
program do_loops
  use omp_lib
  implicit none
  integer :: owner(0:29), grid(0:6, 0:6), i, j, length, position
  integer(1) :: narrow
  integer(8) :: wide

  call check_range(1, 20, 3); call check_range(20, -5, -4); call check_range(5, 1, 1)
  call check_range(1, 5, -1); call check_range(huge(0) - 9, huge(0) - 3, 3)

  position = 0
  !$omp parallel do num_threads(4) collapse(2) schedule(static, 2) linear(position) lastprivate(narrow)
  do wide = 2_8**40, 2_8**40 + 4
    do narrow = 120, 70, -10
      owner(position) = omp_get_thread_num()
      position = position + 1
    end do
  end do
  if (any(owner /= [(mod(i / 2, 4), i = 0, 29)]) .or. narrow /= 60) error stop "collapse"

  length = 0
  !$omp parallel do num_threads(4) ordered schedule(dynamic)
  do i = 29, 0, -1
    !$omp ordered
    owner(length) = i
    length = length + 1
    !$omp end ordered
  end do
  if (any(owner /= [(i, i = 29, 0, -1)])) error stop "ordered"

  grid = 1
  !$omp parallel do num_threads(3) ordered(2) schedule(static, 1)
  do j = 1, 6
    do i = 1, 6
      !$omp ordered depend(sink: j - 1, i) depend(sink: j, i - 1)
      grid(i, j) = grid(i - 1, j) + grid(i, j - 1)
      !$omp ordered depend(source)
    end do
  end do
  if (grid(6, 6) /= 924) error stop "doacross"

contains

  subroutine check_range(first, bound, step)
    integer :: first, bound, step, k
    integer(8) :: expected, total
    expected = sum([(int(k, 8) + 1000, k = first, bound, step)])
    total = 0
    !$omp parallel num_threads(3) reduction(+: total)
    !$omp do schedule(guided)
    do k = first, bound, step
      if (k == first) cycle
      total = total + k + 1000
    end do
    !$omp end do nowait
#if __GNUC__ >= 12
    !$omp loop reduction(+: expected)
#else
    !$omp do reduction(+: expected)
#endif
    do k = first, bound, step
      if (k == first) expected = expected - k - 1000
    end do
    !$omp end parallel
    if (total /= expected) error stop "range"
  end subroutine
end program
