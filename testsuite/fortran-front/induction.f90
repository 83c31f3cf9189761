! Inductions, and `apply`.
program main
  implicit none
  integer :: i, j, k, p, n, a(12), order(16)
  real(8) :: x, b(12)
  type point
    integer :: across, down
  end type
  type(point) :: place
  !$omp declare induction(walk: (point, integer)) collector(omp_step * omp_idx) &
  !$omp   inductor(omp_var%across = omp_var%across + omp_step)
  !$omp declare induction(walk: integer) inductor(retreat(omp_var, omp_step)) collector(omp_idx * omp_step)

  k = 5
  n = 3
  x = 1
  !$omp parallel do num_threads(3) schedule(dynamic, 2) default(none) shared(a, b) &
  !$omp   induction(step(n), +: k) induction(relaxed, step(2), *: x)
  do i = 1, 23, 2
    a(i / 2 + 1) = k
    b(i / 2 + 1) = x
    k = k + 3
    x = x * 2
  end do
  if (any(a /= [(5 + 3 * i, i = 0, 11)]) .or. k /= 41) error stop 1
  if (any(b /= [(2d0**i, i = 0, 11)]) .or. x /= 4096) error stop 2

  k = 1
  !$omp parallel num_threads(2)
  !$omp do collapse(2) induction(strict, step(1), +: k)
  do j = 1, 3
    inner: do i = 1, 4
      a(k) = 10 * j + i
      k = -1
      if (i > 2) cycle inner
    end do inner
  end do
  !$omp end parallel
  if (any(a /= [((10 * j + i, i = 1, 4), j = 1, 3)]) .or. k /= 13) error stop 3

  p = 1
  !$omp taskloop grainsize(2) shared(a) induction(step(3), *: p)
  do i = 1, 12
    a(i) = p
    p = p * 3
  end do
  !$omp simd induction(step(-1), +: k)
  do i = 1, 12
    a(i) = a(i) + k
    k = k - 1
  end do
  if (any(a /= [(3**i + 13 - i, i = 0, 11)]) .or. p /= 3**12 .or. k /= 1) error stop 4

  place = point(1, 7)
  !$omp parallel do num_threads(3) induction(step(4), walk: place, k)
  do i = 1, 12
    a(i) = 100 * place%across + place%down + k
    place%across = place%across + 4
    call retreat(k, 4)
  end do
  if (any(a /= [(108 + 396 * i, i = 0, 11)]) .or. place%across /= 49 .or. k /= -47) error stop 8

  n = 0
  !$omp tile sizes(2, 2) apply(grid(2): reverse) apply(intratile: interchange, nothing)
  do j = 0, 1
    do i = 0, 3
      call visit(10 * j + i)
    end do
  end do
  !$omp end tile
  if (any(order(:n) /= [2, 12, 3, 13, 0, 10, 1, 11])) error stop 5

  n = 0
  !$omp split counts(3, omp_fill) apply(split: reverse, tile sizes(2) apply(intratile: reverse))
  do i = 1, 8
    call visit(i)
  end do
  !$omp fuse apply(reverse)
  do i = 1, 2
    call visit(i)
  end do
  do j = 11, 12
    call visit(j)
  end do
  !$omp end fuse
  if (any(order(:n) /= [3, 2, 1, 5, 4, 7, 6, 8, 2, 12, 1, 11])) error stop 6

  k = 0
  !$omp unroll partial(2) apply(parallel do reduction(+: k) num_threads(2))
  do i = 1, 9
    k = k + i
  end do
  if (k /= 45) error stop 7
contains
  subroutine retreat(number, distance)
    integer :: number, distance
    number = number - distance
  end subroutine

  subroutine visit(cell)
    integer :: cell
    n = n + 1
    order(n) = cell
  end subroutine
end program
