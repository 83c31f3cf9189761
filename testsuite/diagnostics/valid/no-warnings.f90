! Private copies of descriptors, optional arguments and strings give no warning.
! { dg-do compile }
! { dg-additional-options "-Wall -Wextra" }
subroutine copies(n, assumed, maybe, text, last)
  implicit none
  integer :: n, assumed(:), last, i, scratch, automatic(n)
  integer, optional :: maybe
  character(len=*) :: text
  integer, allocatable :: heap(:), sums(:)
  allocate (heap(n), sums(n))
  sums = 0
  !$omp parallel do private(scratch, automatic, heap) firstprivate(text, maybe) &
  !$omp   lastprivate(last) reduction(+: sums, assumed)
  do i = 1, n, 2
    scratch = len_trim(text)
    if (present(maybe)) scratch = maybe
    automatic = scratch
    heap(:) = automatic
    sums(:) = sums + heap
    assumed(i) = assumed(i) + 1
    last = i
  end do
  !$omp parallel workshare
  assumed = assumed + sums
  !$omp end parallel workshare
  !$omp target teams distribute map(to: sums)
  do i = 1, n
    assumed(i) = sums(i)
  end do
end subroutine
