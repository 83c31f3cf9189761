! { dg-do compile }
! { dg-require-gcc-before 14 }
subroutine span(n)
  integer :: n, i
  !$omp simd reduction(+: n) ! { dg-message "too far apart" }
  do i = -2000000000, 1000000000, 1000000000
    n = n + 1
  end do
end subroutine
