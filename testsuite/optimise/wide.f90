! Fortran's procedures get versions too, but not where libmvec would round differently.
! { dg-additional-options "-O3 -fno-inline -fdump-tree-all" }
program wide
  use iso_c_binding
  implicit none
  integer, parameter :: n = 203
  real(8) :: x(n), with(n, 2), without(n, 2), factor
  integer :: i
  integer(c_int), pointer, volatile :: features

  ! It is a variable, but Fortran cannot name one without defining it.
  interface
    subroutine omp_lite_cpu_features() bind(c)
    end subroutine
  end interface

  x = [(i / 7d0, i = 1, n)]
  factor = 1.1d0 + command_argument_count()
  call run(with)
  call c_f_pointer(transfer(c_funloc(omp_lite_cpu_features), c_null_ptr), features)
  features = 0
  call run(without)
  if (any(transfer(with, [0_8]) /= transfer(without, [0_8]))) stop 1
  if (any(with(:, 1) /= x * factor + 1)) stop 2

contains

  subroutine run(y)
    real(8) :: y(:, :)
    !$omp parallel num_threads(3)
    call scale(y(:, 1))
    call waves(y(:, 2))
    !$omp end parallel
  end subroutine

  subroutine scale(y)
    real(8) :: y(:)
    integer :: i
    !$omp do
    do i = 1, size(y)
      y(i) = x(i) * factor + 1
    end do
  end subroutine

  subroutine waves(y)
    real(8) :: y(:)
    integer :: i
    !$omp do simd
    do i = 1, size(y)
      y(i) = sin(x(i)) * exp(x(i))
    end do
  end subroutine
end program

! { dg-final { scan-tree-dump {scale[^\n]*: has a version} omp_lite_wide_calls } }
