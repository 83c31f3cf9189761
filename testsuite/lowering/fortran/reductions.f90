! Fortran's reduction operators and intrinsics, user-defined reductions, and scans.
! { dg-do run }
program reductions
  implicit none
  type pair
    integer :: count
    real :: total
  end type
  interface
    subroutine keep_longer(kept, other)
      character(len=*) :: kept, other
    end subroutine
  end interface
  !$omp declare reduction(merge : pair : omp_out = pair(omp_out%count + omp_in%count, &
  !$omp   omp_out%total + omp_in%total)) initializer(omp_priv = pair(0, 0))
  !$omp declare reduction(longest : character(len=*) : keep_longer(omp_out, omp_in)) &
  !$omp   initializer(omp_priv = "")
  integer :: i, all_bits, any_bits, odd_bits, low(2, 2), prefix(9), running, found
  integer(8) :: product
  real :: high
  complex :: z
  logical :: every, some, same, differs
  type(pair) :: both
  character(len=12) :: word

  all_bits = not(1); any_bits = 1; odd_bits = 1; low = 50; product = 2; high = -1e30; z = (1, 1)
  every = .true.; some = .false.; same = .true.; differs = .false.; both = pair(1, 1); word = "a"
  !$omp parallel do num_threads(4) reduction(iand: all_bits) reduction(ior: any_bits) &
  !$omp   reduction(ieor: odd_bits) reduction(min: low) reduction(*: product) reduction(max: high) &
  !$omp   reduction(-: z) reduction(.and.: every) reduction(.or.: some) reduction(.eqv.: same) &
  !$omp   reduction(.neqv.: differs) reduction(merge: both) reduction(longest: word)
  do i = 1, 9
    all_bits = iand(all_bits, not(2**i)); any_bits = ior(any_bits, 2**i); odd_bits = ieor(odd_bits, i)
    low(:, 1) = min(low(:, 1), 20 - i); product = product * i; high = max(high, -real(i))
    z = z - (0, 1); every = every .and. i > 0; some = some .or. i == 5
    same = same .eqv. i > 3; differs = differs .neqv. i > 4
    both = pair(both%count + 1, both%total + i)
    call keep_longer(word, repeat("b", mod(i, 7)))
  end do
  if (all_bits /= not(1023) .or. any_bits /= 1023 .or. odd_bits /= 0) error stop "bits"
  if (any(low(:, 1) /= 11) .or. any(low(:, 2) /= 50) .or. nint(high) /= -1) error stop "min and max"
  if (product /= 725760 .or. nint(aimag(z)) /= -8) error stop "arithmetic"
  if (.not. (every .and. some .and. differs) .or. same) error stop "logical"
  if (both%count /= 10 .or. nint(both%total) /= 46 .or. word /= "bbbbbb") error stop "user-defined"

  running = 0
  !$omp parallel do num_threads(3) reduction(inscan, +: running)
  do i = 1, 9
    running = running + i
    !$omp scan inclusive(running)
    prefix(i) = running
  end do
  if (any(prefix /= [(i * (i + 1) / 2, i = 1, 9)])) error stop "scan"

  !$omp parallel do num_threads(3) lastprivate(conditional: found)
  do i = 1, 9
    if (prefix(i) < 20) found = i
  end do
  if (found /= 5) error stop "conditional lastprivate"
end program

subroutine keep_longer(kept, other)
  character(len=*) :: kept, other
  if (len_trim(other) > len_trim(kept)) kept = other
end subroutine
