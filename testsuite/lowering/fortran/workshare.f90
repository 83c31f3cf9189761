! workshare runs each array statement once, and finishes it before the next.
! { dg-do run }
program workshare
  implicit none
  integer, parameter :: n = 100
  integer :: a(n), b(n), grid(10, 10), total, runs, i

  a = [(i, i = 1, n)]; runs = 0; grid = 0
  !$omp parallel num_threads(4)
  !$omp workshare
  a = a + 1
  b = a(n:1:-1)
  a = a(n:1:-1)
  where (b > 51)
    b = b - 100
  elsewhere
    b = 0
  end where
  forall (i = 1:10) grid(i, i) = grid(i, i) + i
  total = sum(b) + sum(grid)
  runs = runs + 1
  !$omp atomic
  runs = runs + 10
  !$omp critical
  runs = runs + 100
  !$omp end critical
  !$omp end workshare
  if (runs /= 111 .or. total /= -1175 + 55) error stop "scalars"
  if (a(1) /= n + 1 .or. a(n) /= 2) error stop "overlapping assignment"
  !$omp end parallel

  !$omp parallel workshare num_threads(3)
  grid = transpose(grid) + 1
  !$omp end parallel workshare
  if (sum(grid) /= 155) error stop "parallel workshare"
end program
