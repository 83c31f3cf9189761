! Right only when every fix-it has been applied.
program clauses
  implicit none
  type tally
    integer :: count = 0
  end type
  type(tally) :: seen
  integer :: a(200), i, t, total, high, offset
  total = 0
  high = 0
  offset = 5
  !$OMP PARALLEL DO SHARED(A, T) &
  !$OMP & PRIVATE(OFFSET) ! A comment.
  do i = 1, 200
    t = i * i
    a(i) = t + t + offset
  end do
  !$omp parallel
  !$omp do
  do i = 1, 200
    total = total + a(i)
    high = max(high, a(i))
    seen%count = seen%count + 1
  end do
  !$omp end parallel
  print *, total, high, seen%count
end program
