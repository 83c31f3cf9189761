! A region's private copies, and constants that it reads, owe nothing to the host's memory.
! { dg-set-target-env-var OMP_LITE_DEVICE check }
program private_data
  implicit none
  integer, parameter :: primes(3) = [2, 3, 5]
  call copies(4)
  if (total_of(primes, [7, 11]) /= 28) stop 4
contains
  subroutine copies(n)
    integer :: n, total
    integer, allocatable :: a(:), scalar, none(:), scratch(:, :)
    character(n) :: word
    character(:), allocatable :: text
    allocate(a(n), source=3)
    allocate(scalar, source=4)
    allocate(scratch(2, n), source=0)
    word = "ab"
    text = "cde"
    !$omp target firstprivate(a, scalar, word, none) private(scratch) map(from: total)
    scratch = 1
    total = sum(a) + scalar + len_trim(word) + sum(scratch)
    if (allocated(none)) total = 0
    a = 0
    scalar = 0
    !$omp end target
    if (total /= 5 * n + 6 .or. any(a /= 3) .or. scalar /= 4 .or. any(scratch /= 0)) stop 1
    !$omp target firstprivate(text) map(from: total)
    total = index(text, "e")
    !$omp end target
    if (total /= 3) stop 2
  end subroutine

  integer function total_of(fixed, shaped) result(total)
    integer, intent(in) :: fixed(3), shaped(:)
    !$omp target map(from: total)
    total = sum(fixed) + sum(shaped)
    !$omp end target
  end function
end program
