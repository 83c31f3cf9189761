! firstprivate on target copies an array's elements, not just its descriptor.
! { dg-do run }
program target_firstprivate
  implicit none
  integer, allocatable :: heap(:)
  integer :: total

  heap = [1, 2, 3]
  !$omp target firstprivate(heap) map(from: total)
  heap(1) = 10
  total = sum(heap)
  !$omp end target
  if (total /= 15 .or. heap(1) /= 1) error stop "allocatable"
end program
