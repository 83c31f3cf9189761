! Race-free workshare, allocatable copies, array reductions, locks and tasks.
program arrays
  use omp_lib
  implicit none
  integer, parameter :: n = 200
  real(8) :: a(n), b(n), total, bins(4)
  real(8), allocatable :: work(:)
  integer :: i, count
  integer(omp_nest_lock_kind) :: lock
  character(8) :: labels(n)

  allocate (work(n), source=1d0)
  bins = 0
  count = 0
  call omp_init_nest_lock(lock)
  !$omp parallel firstprivate(work)
  !$omp workshare
  a = 1
  b = a(n:1:-1) + 1
  total = sum(b)
  !$omp end workshare
  !$omp do reduction(+:bins) schedule(dynamic)
  do i = 1, n
    work(i) = b(n + 1 - i)
    bins(mod(i, 4) + 1) = bins(mod(i, 4) + 1) + work(i)
  end do
  !$omp single
  do i = 1, n
    !$omp task firstprivate(work)
    write (labels(i), '(i8)') i
    work(1) = i
    call omp_set_nest_lock(lock)
    count = count + 1
    call omp_unset_nest_lock(lock)
    !$omp end task
  end do
  !$omp end single
  !$omp end parallel
  call omp_destroy_nest_lock(lock)
  if (total /= 2 * n .or. sum(bins) /= 2 * n .or. count /= n .or. labels(n) /= '     200') error stop
end program
