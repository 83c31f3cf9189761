! Fortran: variable steps, dummy arguments as variables, and the privacy of sequential loops.
! { dg-require-gcc 15 }
program transformed
  use omp_lib
  implicit none
  integer :: dummy

  call alone(3, -2, dummy)
  call under_constructs(10, 3, dummy)
contains
  subroutine alone(n, step, j)
    integer :: n, step, i, j, order(9), next

    next = 0
    !$omp tile sizes(2, 2)
    do i = 5, 1, step
      do j = 1, n
        next = next + 1
        order(next) = 10 * i + j
      end do
    end do
    if (any(order /= [51, 52, 31, 32, 53, 33, 11, 12, 13])) error stop 1
    if (i /= -1 .or. j /= 4) error stop 2

    !$omp parallel num_threads(3)
    !$omp unroll partial(2)
    do i = 1, 100 + omp_get_thread_num()
      if (i == 1) cycle
    end do
    !$omp barrier
    if (i /= 101 + omp_get_thread_num()) error stop 3
    !$omp end parallel
  end subroutine

  subroutine under_constructs(n, step, d)
    integer :: n, step, d, i, j, total, owner(n, n)

    !$omp parallel do collapse(2) schedule(static, 1) num_threads(4) lastprivate(i, j)
    !$omp tile sizes(4, 3)
    do j = 1, n
      do i = 1, n
        owner(i, j) = omp_get_thread_num()
      end do
    end do
    if (i /= 11 .or. j /= 11) error stop 4
    do j = 1, n
      if (any(owner(:, j) /= [(mod((i - 1) / 3, 4), i = 1, n)])) error stop 5
    end do

    total = 0
    !$omp parallel do collapse(2) reduction(+: total) lastprivate(d) num_threads(3)
    do j = 1, n, step
      !$omp unroll partial(3)
      do d = 1, n, step
        total = total + j * d
      end do
    end do
    if (total /= 22 * 22 .or. d /= 13) error stop 6

    !$omp parallel num_threads(3)
    !$omp single
    !$omp taskloop simd reduction(+: total)
    !$omp tile sizes(2)
    do i = n, 1, -step
      total = total - 22 * i
    end do
    !$omp end single
    !$omp end parallel
    if (total /= 0) error stop 7
  end subroutine
end program
