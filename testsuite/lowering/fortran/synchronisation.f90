! sections, single, masked, scope, critical and the forms of atomic.
! { dg-do run }
! { dg-additional-options "-cpp" }
program synchronisation
  use omp_lib
  implicit none
  integer :: counter, guarded, peak, bits, winners, slot, ticket, tickets, last, who, total, i
  real(8) :: real_sum
  logical :: flipped

  counter = 0; guarded = 0; peak = 0; bits = 0; winners = 0; slot = -1; tickets = 0; who = 0
  total = 0; real_sum = 0; flipped = .false.
  !$omp parallel num_threads(4) private(ticket) reduction(+: tickets, winners)
  do i = 1, 5000
    !$omp atomic capture
    ticket = counter
    counter = counter + 1
    !$omp end atomic
    tickets = tickets + ticket
    !$omp atomic
    peak = max(peak, ticket)
    !$omp atomic update seq_cst
    real_sum = 0.5d0 + real_sum
    !$omp atomic
    flipped = flipped .neqv. .true.
    !$omp critical (guard)
    guarded = guarded + 1
    !$omp end critical (guard)
  end do
  !$omp atomic
  bits = ior(bits, 2**omp_get_thread_num())
#if __GNUC__ >= 12
  !$omp atomic compare capture
  ticket = slot
  if (slot == -1) slot = 7
  !$omp end atomic
  if (ticket == -1) winners = winners + 1
#endif

  !$omp sections lastprivate(last) reduction(+: total)
  last = 1; total = total + 1
  !$omp section
  last = 2; total = total + 10
  !$omp end sections
#if __GNUC__ >= 12
  !$omp scope reduction(+: total)
  total = total + 100
  !$omp end scope
  !$omp masked filter(2)
  who = who + omp_get_thread_num()
  !$omp end masked
#endif
  !$omp end parallel

  if (counter /= 20000 .or. tickets /= 19999 * 10000 .or. peak /= 19999) error stop "capture"
  if (nint(real_sum) /= 10000 .or. flipped .or. bits /= 15) error stop "update"
  if (guarded /= 20000) error stop "critical"
#if __GNUC__ >= 12
  if (winners /= 1 .or. slot /= 7) error stop "compare"
  if (total /= 411 .or. who /= 2) error stop "scope and masked"
#endif
  if (last /= 2 .or. mod(total, 100) /= 11) error stop "sections"
end program
