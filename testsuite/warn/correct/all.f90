! { dg-do compile }
! { dg-options "-fplugin-arg-omp-Wall" }
subroutine loops(a, b, n, s, lock)
  use omp_lib
  integer :: n, i, j, threads
  integer(omp_lock_kind) :: lock
  real :: a(n, n), b(n), s, t
  real, allocatable :: work(:)
  logical :: found
  allocate(work(n))
  !$omp parallel do private(t, work) reduction(+:s)
  do j = 1, n
    do i = 2, n
      a(i, j) = a(i - 1, j)
      work(i) = a(i, j)
    end do
    call compute(j, t)
    s = s + t + sum(work) + sum([(a(i, j), i = 1, n)])
    b(j) = maxval(a(:, j))
    a(:, j) = a(n:1:-1, j)
    if (b(j) > 0) found = .true.
    threads = omp_get_num_threads()
  end do
  !$omp parallel do
  do i = 2, n, 2
    b(i) = b(i - 1)
    call omp_set_lock(lock)
    s = s + 1
    call omp_unset_lock(lock)
  end do
  !$omp parallel workshare
  b(2:n) = b(1:n - 1)
  s = sum(b)
  !$omp end parallel workshare
end subroutine

subroutine waited(n)
  integer :: n, x
  !$omp task shared(x)
  x = n
  !$omp end task
  !$omp task shared(n)
  n = 1
  !$omp end task
  !$omp taskwait
end subroutine

program main
  integer :: x
  !$omp task shared(x)
  x = 1
  !$omp end task
end program
