! As fusion.c, for each kind of array.
! { dg-additional-options "-fdump-tree-gimple" }
module kernels
  implicit none
contains
  subroutine explicit_shape(low, high, a, b)
    integer :: low, high, j, k
    real :: a(low:high, low:high), b(low:high, low:high), t
    !$omp parallel private(t)
    !$omp do
    do k = low, high
      do j = low, high
        t = j + k
        a(j, k) = t
      end do
    end do
    !$omp do
    do k = low, high
      do j = low + 1, high
        t = a(j, k) - a(j - 1, k)
        b(j, k) = sqrt(4 * t)
      end do
    end do
    !$omp end parallel
  end subroutine

  subroutine assumed_shape(n, a, b)
    real :: a(:, :), b(:, :)
    integer :: n, j, k
    !$omp parallel do
    do k = 1, n - 1
      do j = 1, n
        a(j, k) = k
      end do
    end do
    !$omp parallel do
    do k = 1, n - 1
      do j = 1, n
        b(j, k) = a(j, k) + 1
      end do
    end do
  end subroutine

  ! These three are not fused.
  subroutine transposed(n, a, b)
    integer :: n, j, k
    real :: a(n, n), b(n, n)
    !$omp parallel do
    do k = 1, n
      do j = 1, n
        a(j, k) = -k
      end do
    end do
    !$omp parallel do
    do k = 1, n
      do j = 1, n
        b(j, k) = a(k, j)
      end do
    end do
    !$omp parallel do
    do k = 1, n
      do j = 1, n
        a(j, k) = b(j, min(k + 1, n))
      end do
    end do
  end subroutine
end module

program fusion
  use kernels
  implicit none
  integer :: n, j, k
  real, allocatable :: a(:, :), b(:, :)
  n = 30
  allocate (a(n, n), b(n, n))
  call explicit_shape(1, n, a, b)
  if (any(b(2:, :) /= 2)) error stop
  call assumed_shape(n, a, b)
  if (any(b(:, 5) /= 6)) error stop
  call transposed(n, a, b)
  if (any(a(4, :) /= -4)) error stop
  !$omp parallel do
  do k = 1, n
    do j = 1, n
      a(j, k) = j * k
    end do
  end do
  !$omp parallel do
  do k = 1, n
    do j = 1, n
      b(j, k) = a(n + 1 - j, k)
    end do
  end do
  if (b(1, 3) /= 3 * n) error stop
end program

! { dg-final { scan-tree-dump-times {pragma omp task} 6 gimple } }
! { dg-final { scan-tree-dump-times {GOMP_barrier} 1 gimple } }
