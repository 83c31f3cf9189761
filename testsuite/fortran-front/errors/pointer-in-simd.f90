! { dg-do compile }
subroutine fill(a, i)
  integer :: a(4)
  integer, pointer :: i
  !$omp simd ! { dg-message "cannot be the variable of a .simd. loop" }
  do i = 1, 4
    a(i) = i
  end do
end subroutine
