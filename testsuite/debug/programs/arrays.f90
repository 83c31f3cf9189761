module model
  implicit none
  integer :: steps = 12
  integer, volatile :: sink
contains
  subroutine relax(n, fixed, shaped, factor, total)
    integer :: n, i, fixed(n), shaped(:, :), factor, total, local(3), tally
    integer, allocatable :: owned(:), work(:)
    common /counts/ tally
    local = [4, 5, 6]
    owned = [7, 8]
    work = [1, 1]
    tally = 3
    !$omp parallel do firstprivate(factor, work) reduction(+:total) num_threads(1)
    do i = 1, n
      work(2) = i * factor
      total = total + fixed(i) + shaped(1, 2) + local(2) + owned(1) + tally + steps
      sink = i ! stop if i == 2
      ! gdb backtrace 1 => #0 (0x\w+ in )?(model::)?relax\W.*arrays.f90:18
      ! gdb0g print n => 3
      ! gdb0g print factor => 10
      ! gdb0g print total => 63
      ! gdb0 print fixed => \(1, 2, 3\)
      ! gdb0 print shaped => \(\(1, 2\) \(3, 4\)\)
      ! gdb0g print local => \(4, 5, 6\)
      ! gdb0g print owned => \(7, 8\)
      ! gdb0g print work => \(1, 20\)
      ! gdb print tally => 3
      ! gdb print steps => 12
      ! gdb0 locals => factor fixed i local owned shaped total work
      sink = work(2) + factor
    end do
  end subroutine

  integer function doubled(n)
    integer :: n
    doubled = 0
    !$omp parallel reduction(+:doubled) num_threads(1)
    doubled = 2 * n
    sink = n ! stop
    ! gdb0 print __result_doubled => 8
    !$omp end parallel
  end function
end module

program main
  use model
  integer :: fixed(3) = [1, 2, 3], shaped(2, 2) = reshape([1, 2, 3, 4], [2, 2]), total = 0
  call relax(3, fixed, shaped, 10, total)
  sink = doubled(4)
end program
