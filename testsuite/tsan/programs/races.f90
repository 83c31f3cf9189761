! A variable that is initialised where it is declared is saved, and so shared.
program races
  implicit none
  integer :: i, results(2)
  do i = 1, 2
    !$omp task shared(results) firstprivate(i)
    call next(results(i))
    !$omp end task
  end do
  !$omp taskwait
  if (sum(results) /= 3) error stop
contains
  subroutine next(result)
    integer, intent(out) :: result
    integer :: calls = 0
    calls = calls + 1; result = calls ! race: saved
  end subroutine
end program
