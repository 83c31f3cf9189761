! simd loops and functions give the serial results under each of their clauses.
! { dg-do run }
module simd_functions
  implicit none
contains
  integer function scaled(i, factor)
    !$omp declare simd(scaled) uniform(factor) linear(ref(i)) simdlen(4) notinbranch
    !$omp declare simd(scaled) inbranch
    integer, intent(in) :: i, factor
    scaled = i * factor
  end function
end module

program simd_clauses
  use simd_functions
  implicit none
  integer, allocatable :: cells(:)
  integer :: sums(32), running, i

  allocate (cells(32))
  !$omp simd aligned(cells: 8) nontemporal(cells) simdlen(4) if(simd: size(cells) > 4)
  do i = 1, 32
    cells(i) = scaled(i, 3)
  end do
  if (any(cells /= [(3 * i, i = 1, 32)])) error stop "declare simd"

  !$omp simd safelen(4)
  do i = 5, 32
    cells(i) = cells(i - 4)
  end do
  if (any(cells(29:) /= [3, 6, 9, 12])) error stop "safelen"

  running = 0
  !$omp simd reduction(inscan, +: running)
  do i = 1, 32
    sums(i) = running
    !$omp scan exclusive(running)
    running = running + i
  end do
  if (any(sums /= [(i * (i - 1) / 2, i = 1, 32)])) error stop "exclusive scan"

  running = 0
  !$omp parallel do simd ordered num_threads(3)
  do i = 1, 8
    !$omp ordered threads simd
    running = 10 * running + i
    !$omp end ordered
  end do
  if (running /= 12345678) error stop "ordered"
end program
