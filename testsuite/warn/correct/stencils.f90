! A ghost row and a coloured sweep, with one index for several loops.
! { dg-do compile }
! { dg-options "-fplugin-arg-omp-Wall" }
subroutine sweep(a, b, n, colour)
  integer :: n, colour, i, j
  real :: a(n + 1, n), b(n, n)
  !$omp parallel do
  do j = 1, n
    do i = 1, 1
      a(n + i, j) = a(i, j)
    end do
    a(n + 1:n + 1, j) = a(1:1, j)
  end do
  !$omp parallel do
  do j = 2, n - 1
    do i = 2 + colour, n - 1, 2
      a(i, j) = a(i - 1, j - 1) + a(i + 1, j + 1)
    end do
    do i = 1, n
      b(i, j) = 0
    end do
  end do
  !$omp parallel do
  do j = 2, n - 1
    do i = 2 + mod(j + colour, 2), n - 1, 2
      a(i, j) = a(i, j - 1) + a(i, j + 1) + a(i - 1, j) + a(i + 1, j)
    end do
  end do
end subroutine
