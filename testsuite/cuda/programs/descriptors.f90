! Regions with nowait in a procedure, whose descriptors are gone before the regions run.
module steps
  implicit none
  integer :: gate = 0
  !$omp declare target(gate)
contains
  subroutine step(cells, amount)
    integer :: cells(:), i, seen
    integer, value :: amount
    !$omp target nowait depend(inout: gate) map(tofrom: cells) private(i, seen)
    do
      !$omp atomic read
      seen = gate
      if (seen /= 0) exit
    end do
    do i = 1, size(cells)
      cells(i) = 2 * cells(i) + amount
    end do
    !$omp end target
  end subroutine
end module

program descriptors
  use steps
  implicit none
  integer, allocatable :: cells(:)
  allocate(cells(8), source=0)
  !$omp target enter data map(to: cells)
  call step(cells, 1)
  call step(cells(1:4), 2)
  call step(cells(4:5), 3)
  gate = 1
  !$omp target update to(gate)
  !$omp taskwait
  !$omp target exit data map(from: cells)
  if (any(cells /= [4, 4, 4, 11, 5, 1, 1, 1])) error stop
end program
