! Copies of deferred-length components wherever they are, and of types that contain themselves.
module documents
  implicit none
  type line
    character(:), allocatable :: text, words(:)
    character(:, kind=4), allocatable :: wide
  end type
  type page
    type(line), allocatable :: title, lines(:)
  end type
  type node
    integer :: key = -1
    type(node), allocatable :: left, right
  end type
contains
  subroutine keep_longer(a, b)
    type(line) :: a, b
    if (len(b%text) > len(a%text)) a%text = b%text
  end subroutine

  subroutine write_line(l, n)
    type(line), intent(out) :: l
    integer :: n
    l%text = repeat('t', n)
    l%wide = repeat(4_'w', n)
    allocate (character(n) :: l%words(3))
    l%words(3) = l%text
  end subroutine

  subroutine check(l, n)
    type(line) :: l
    integer :: n
    if (len(l%text) /= n .or. l%text /= repeat('t', n)) error stop "text"
    if (l%wide /= repeat(4_'w', n) .or. l%words(3) /= l%text) error stop "wide or words"
  end subroutine

  subroutine strided(lines)
    type(line) :: lines(:)
    !$omp parallel firstprivate(lines) num_threads(2)
    call check(lines(2), 30)
    call write_line(lines(2), 1)
    !$omp end parallel
  end subroutine

  integer function total(root)
    type(node), target :: root
    type(node), pointer :: n
    total = 0
    n => root
    do
      total = total + n%key
      if (allocated(n%left)) total = total + n%left%key
      n%key = 0
      if (.not. allocated(n%right)) exit
      n => n%right
    end do
  end function
end module

program deep_copies
  use documents
  implicit none
  integer, parameter :: length = 300000
  type(page), allocatable :: p
  type(line) :: lines(3), best
  type(node), target :: tree
  type(node), pointer :: last
  integer :: i
  !$omp declare reduction(longest: line: keep_longer(omp_out, omp_in)) &
  !$omp initializer(omp_priv = omp_orig)

  allocate (p)
  allocate (p%title, p%lines(2))
  call write_line(p%title, 100); call write_line(p%lines(2), 200); call write_line(lines(3), 30)
  !$omp parallel firstprivate(p) num_threads(3)
  call check(p%title, 100); call check(p%lines(2), 200)
  call write_line(p%title, 1)
  !$omp end parallel
  !$omp parallel do lastprivate(p) num_threads(3)
  do i = 1, 3
    if (len(p%title%text) /= 100 .and. i == 1) error stop "private length"
    call write_line(p%lines(1), 100 * i)
  end do
  call check(p%lines(1), 300)
  call strided(lines(1:3:2))
  call check(lines(3), 30)
  call write_line(best, 50)
  !$omp parallel do reduction(longest: best) num_threads(3)
  do i = 1, 3
    best%text = repeat('t', 100 * i)
  end do
  if (len(best%text) /= 300) error stop "reduction"

  last => tree
  do i = 1, length
    allocate (last%left, last%right)
    last%key = 1; last%left%key = 2
    last => last%right
  end do
  last%key = 0
  !$omp parallel firstprivate(tree) num_threads(2)
  if (total(tree) /= 3 * length) error stop "tree"
  !$omp end parallel
  !$omp parallel private(tree) num_threads(2)
  if (total(tree) /= -2 * length - 1) error stop "private tree"
  !$omp end parallel
  if (total(tree) /= 3 * length) error stop "original tree"
end program
