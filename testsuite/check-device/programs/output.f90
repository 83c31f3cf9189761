! Prints from both sides, starts a region from inside a print statement, and stops in a region.
program output
  implicit none
  integer :: i
  do i = 1, 2
    print '(a, i0)', 'host ', i
    !$omp target
    print '(a, i0)', 'device ', i
    !$omp end target
  end do
  print '(i0)', on_device()
  !$omp target
  stop 3
  !$omp end target
contains
  integer function on_device() result(answer)
    !$omp target map(from: answer)
    answer = 42
    !$omp end target
  end function
end program
