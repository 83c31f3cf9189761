! As versions.c, with array temporaries, blocks and a host procedure's variables.
program versions
  implicit none
  integer :: n, total
  n = 6
  call work([1, 2, 3, 4, 5, 6])
  if (total /= 21 + 2 * 6) error stop
contains
  subroutine work(given)
    integer, intent(in) :: given(:)
    integer :: a(n), i
    a = given
    total = 0
    !$omp target map(a, total)
    a = a(n:1:-1)
    block
      integer :: pair(2)
      !$omp parallel do private(pair) reduction(+:total)
      do i = 1, n
        pair = [a(i), 2]
        total = total + sum(pair)
      end do
    end block
    !$omp end target
    if (a(1) /= 6) error stop
    !$omp target teams distribute map(a)
    do i = 1, n
      block
        character(i) :: words(2)
        words = 'x'
        a(i) = len(words) + merge(1, 0, words(2)(1:1) == "x")
      end block
    end do
    if (a(4) /= 5) error stop
  end subroutine
end program
