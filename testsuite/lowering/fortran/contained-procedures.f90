! Regions and contained procedures share the host's variables, without an executable stack.
! { dg-additional-options "-g -Wtrampolines -Wl,-z,noexecstack" }
! { dg-do run }
subroutine host(n, squares)
  implicit none
  integer :: n, squares(n)
  integer :: total, last, input, scratch, automatic(n), i
  integer, allocatable :: heap(:)

  total = 0
  !$omp parallel do num_threads(3)
  do i = 1, n
    call called_from_region(i)
  end do
  if (total /= 15 .or. any(automatic /= [1, 2, 3, 4, 5])) error stop "call from a region"

  input = 2; scratch = -1; heap = [0, 0]
  call holds_region()
  if (total /= 125 .or. last /= 25 .or. scratch /= -1) error stop "clauses on host variables"
  if (automatic(n) /= 5 .or. any(heap /= n)) error stop "host arrays"

  !$omp parallel num_threads(3)
  call holds_orphan()
  !$omp end parallel
  if (total /= 180) error stop "orphaned loop"

contains

  subroutine called_from_region(k)
    integer, intent(in) :: k
    automatic(k) = k
    !$omp atomic
    total = total + k
  end subroutine

  subroutine holds_region()
    integer :: k
    !$omp parallel do num_threads(3) reduction(+: total, heap) lastprivate(last) private(scratch) &
    !$omp   firstprivate(input, automatic)
    do k = 1, n
      scratch = automatic(k)**2
      automatic(k) = 0; squares(k) = scratch; last = scratch
      total = total + input * scratch; heap = heap + 1
    end do
  end subroutine

  subroutine holds_orphan()
    integer :: k
    !$omp do
    do k = 1, n
      !$omp atomic
      total = total + squares(k)
    end do
  end subroutine
end subroutine

program contained_procedures
  integer :: squares(5)
  call host(5, squares)
end program
