! default(none) does not ask for bounds, lengths, constants, loop variables or type descriptors.
! { dg-do compile }
! { dg-additional-options "-cpp" }
subroutine hidden(n, explicit, assumed, unsized, text, maybe, anything)
  implicit none
  integer :: n, explicit(n, n), assumed(:), unsized(*), i, j, total
  character(len=*) :: text
  integer, optional :: maybe
  class(*) :: anything
  integer, parameter :: primes(3) = [2, 3, 5]
  character(len=:), allocatable :: grown
  !$omp parallel do default(none) shared(explicit, assumed, text, maybe, anything, grown) &
  !$omp   reduction(+: total)
  do i = 1, 3
    do j = 1, size(assumed)
      explicit(i, j) = assumed(j) + unsized(j) + primes(i) + len(text) + len(grown)
    end do
    if (present(maybe)) print *, [(j, j = 1, 3)], text
    select type (anything)
    type is (integer)
      total = total + anything
    end select
    select case (text)
    case ("stop")
      cycle
    end select
  end do
#if __GNUC__ >= 12
  !$omp target defaultmap(none) map(explicit, unsized(1:2))
  explicit(1, 2) = unsized(1)
  !$omp end target
#endif
end subroutine
