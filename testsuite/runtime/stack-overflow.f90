! A worker's overflow is explained although gfortran has a handler, which still gets to run.
! { dg-shouldfail "stack overflow" }
! { dg-output "OMP_STACKSIZE.*Program received signal SIGSEGV" }
program overflow
  use omp_lib
  implicit none
  !$omp parallel num_threads(2)
  if (omp_get_thread_num() == 1) print *, depth(100000)
  !$omp end parallel
contains
  recursive integer function depth(left) result(total)
    integer, intent(in) :: left
    integer, volatile :: frame(1000)
    frame = left
    total = 0
    if (left > 0) total = depth(left - 1) + frame(1)
  end function
end program
