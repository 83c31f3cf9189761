! { dg-do compile }
! { dg-require-gcc 12 }
! { dg-require-gcc-before 13 }
program main
  call base(1)
contains
  subroutine variant(n)
  end subroutine
  subroutine base(n) ! { dg-message "cannot use its own .n." }
    !$omp declare variant(variant) match(user = {condition(n > 0)})
  end subroutine
end program
