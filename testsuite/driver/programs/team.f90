! As team.c, needing omp_lib and the Fortran library.
program team
  !$ use omp_lib
  implicit none
  integer :: threads = 1, total = 0, i
  !$omp parallel do schedule(dynamic) reduction(max: threads) reduction(+: total)
  do i = 1, 100
    !$ threads = omp_get_num_threads()
    total = total + i
  end do
  print '(i0, " threads, sum ", i0)', threads, total
end program
