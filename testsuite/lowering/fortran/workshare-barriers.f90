! In a combined parallel workshare, each statement sees all that the one before it stored.
! { dg-do run }
program workshare_barriers
  implicit none
  integer :: cells(4000), other(4000), total, round

  do round = 1, 50
    !$omp parallel workshare num_threads(4)
    cells = round
    other(1:1000) = cells(3001:4000)
    total = sum(other(1:1000))
    cells = total
    !$omp end parallel workshare
    if (any(cells /= 1000 * round)) error stop "a statement began too soon"
  end do
end program
