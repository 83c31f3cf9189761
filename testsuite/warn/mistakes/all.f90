! { dg-do compile }
! { dg-options "-fplugin-arg-omp-Wall" }
module state
  real :: energy
  type cell
    real :: heat
  end type
end module

function total(a, n, high, c) result(s)
  use state
  integer :: n, i, calls
  real :: a(n), s, t, high, x
  logical :: ok
  type(cell) :: c
  common /counters/ calls
  s = 0
  ok = .true.
  !$omp parallel do
  do i = 1, n
    t = a(i) * 2 ! { dg-warning "'t' is shared, and the iterations of this 'parallel do'" }
    s = s + t ! { dg-warning "'s' is shared" }
    high = max(high, a(i)) ! { dg-warning "'high' is shared" }
    energy = energy + a(i) ! { dg-warning "'energy' is shared" }
    calls = calls + 1 ! { dg-warning "'calls' is shared" }
    ok = ok .and. a(i) > 0 ! { dg-warning "'ok' is shared" }
    c%heat = c%heat + a(i) ! { dg-warning "'c%heat' is shared" }
    call random_number(x) ! { dg-warning "'x' is shared" }
    a(i) = x
  end do
end function

integer function positives(a)
  real :: a(:)
  integer :: i
  positives = 0
  !$omp parallel do
  do i = 1, size(a)
    if (a(i) > 0) positives = positives + 1 ! { dg-warning "'positives' is shared" }
  end do
end function

subroutine hello
  use omp_lib
  integer :: id
  !$omp parallel
  id = omp_get_thread_num() ! { dg-warning "'id' is shared, and the threads" }
  print *, id
  !$omp end parallel
  !$omp parallel private(id)
  id = omp_get_thread_num()
  print *, id
  if (id == 0) then
    !$omp barrier ! { dg-warning "only some threads" }
  end if
  !$omp end parallel
end subroutine

subroutine sweeps(a, b, c, n)
  integer :: n, i, j
  real :: a(n), b(:, :)
  real, allocatable :: c(:, :)
  !$omp parallel do
  do i = 2, n
    a(i) = a(i - 1) + 1 ! { dg-warning "reads the 'a.\.\.\..' that the iteration before" }
  end do
  !$omp parallel do
  do i = 3, n, 2
    a(i) = a(i - 2) ! { dg-warning "the iteration before" }
  end do
  !$omp parallel do
  do j = 2, n
    do i = 1, n
      b(i, j) = b(i, j - 1) ! { dg-warning "the 'b.\.\.\..' that" }
      c(i, j) = c(i, j + 1) ! { dg-warning "the 'c.\.\.\..' that the next" }
    end do
  end do
end subroutine

subroutine unset(a, n, factor)
  integer :: n, i, k
  real :: a(n), factor
  k = 1
  !$omp parallel do private(factor)
  do i = 1, n
    a(i) = a(i) * factor ! { dg-warning "'factor' is read before" }
  end do
  !$omp parallel default(private)
  print *, k ! { dg-warning "'k' is read before" }
  !$omp end parallel
end subroutine

recursive integer function fibonacci(n) result(f)
  integer :: n, x
  f = n
  if (n < 2) return
  !$omp task shared(x) ! { dg-warning "shares 'x'" }
  x = fibonacci(n - 1)
  !$omp end task
  f = x + fibonacci(n - 2)
end function
