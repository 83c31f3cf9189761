module solver
contains
  subroutine relax(a)
    real :: a(:)
    !$omp parallel do
    do i = 1, size(a)
      a(i) = i
    end do
  end subroutine
end module

program names
  use solver
  real :: a(10)
  call relax(a)
  print *, sum(a)
end program
