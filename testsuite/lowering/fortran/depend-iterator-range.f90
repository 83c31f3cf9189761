! In Fortran, an iterator's range includes its end.
! { dg-do run }
! { dg-require-gcc 12 }
program depend_iterator_range
  implicit none
  integer :: cells(2)

  cells = 0
  ! With one thread the tasks stay queued, and only those waited for need run.
  !$omp parallel num_threads(1)
  !$omp task depend(out: cells(1))
  cells(1) = 1
  !$omp end task
  !$omp task depend(out: cells(2))
  cells(2) = 2
  !$omp end task
  !$omp taskwait depend(iterator(k = 1:2), in: cells(k))
  if (any(cells /= [1, 2])) error stop "the last value was left out"
  !$omp end parallel
end program
