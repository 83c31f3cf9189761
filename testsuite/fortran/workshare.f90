! Each statement does in a workshare just what it does outside one, on any number of threads.
! { dg-additional-options "-Wall" }
module state
  implicit none
  integer, parameter :: n = 2000, side = 40
  type item
    integer :: key
    integer, allocatable :: values(:)
  end type
  integer :: a(n), b(n), m(side, side), k(side, side)
  integer, allocatable :: grown(:)
  character(5) :: names(n)
  type(item) :: items(n)
contains
  elemental integer function twice(x)
    integer, intent(in) :: x
    twice = 2 * x
  end function

  subroutine reset
    integer :: i
    do i = 1, n
      a(i) = mod(i * 37, 101)
      b(i) = mod(i * 11, 89)
      names(i) = achar(65 + mod(i, 26)) // achar(65 + mod(i, 7)) // achar(65 + mod(i, 11)) // 'yz'
      items(i) = item(i, [i, i])
    end do
    m = reshape(a, shape(m))
    k = reshape(b, shape(k))
    grown = b
  end subroutine

  function snapshot() result(all)
    integer, allocatable :: all(:)
    integer :: i
    all = [a, b, m, k, grown, transfer(names, [0]), items%key, (items(i)%values(2), i = 1, n)]
  end function

  subroutine serially
    integer :: i
    include 'workshare-statements.inc'
  end subroutine

  subroutine shared_out
    integer :: i
    !$omp workshare
    include 'workshare-statements.inc'
    !$omp end workshare
  end subroutine
end module

program workshare
  use state
  implicit none
  integer, allocatable :: expected(:)
  integer :: threads

  call reset
  call serially
  expected = snapshot()
  do threads = 1, 7
    call reset
    !$omp parallel num_threads(threads)
    call shared_out
    !$omp end parallel
    if (any(snapshot() /= expected)) error stop "orphaned"
    call combined
  end do
contains
  subroutine combined
    integer :: i
    call reset
    !$omp parallel workshare num_threads(threads)
    include 'workshare-statements.inc'
    !$omp end parallel workshare
    if (any(snapshot() /= expected)) error stop "combined"
  end subroutine
end program
