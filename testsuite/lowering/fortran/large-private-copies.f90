! Copies far larger than any stack work.
! { dg-do run }
program large_private_copies
  implicit none
  integer, parameter :: n = 3 * 2**20
  integer, save :: table(n)

  !$omp parallel num_threads(2) reduction(+: table)
  table(n) = table(n) + 1
  !$omp end parallel
  call copy_dummy(table, n)
  if (table(n) /= 4 .or. table(1) /= 0) error stop "result"

contains

  subroutine copy_dummy(cells, count)
    integer :: count, cells(count), i
    !$omp parallel do num_threads(2) firstprivate(cells) lastprivate(cells)
    do i = 1, 2
      cells(count) = cells(count) + i
    end do
  end subroutine
end program
