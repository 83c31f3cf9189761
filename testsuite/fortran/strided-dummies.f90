! Copies of assumed-shape arrays whose elements have gaps between them, or run backwards.
program strided_dummies
  implicit none
  integer :: grid(6, 4), before(6, 4), i
  character(3) :: words(4) = ['one', 'two', 'six', 'ten']

  grid = reshape([(i, i = 1, 24)], shape(grid))
  call copy_in(grid)
  call copy_in(grid(6:1:-2, :))
  call copy_in(grid(1:5:2, 4:1:-1))
  call copy_in(grid(1:0, 4:1:-1))
  call strings(words(4:1:-1))
  before = grid
  call copy_out(grid(5:1:-2, 2:3))
  before(1:5:2, 2:3) = -2
  if (any(grid /= before)) error stop "lastprivate"
contains
  subroutine copy_in(a)
    integer :: a(:, :), expected(size(a, 1), size(a, 2))
    expected = a
    !$omp parallel firstprivate(a) num_threads(2)
    if (any(a /= expected)) error stop "parallel"
    !$omp task
    if (any(a /= expected)) error stop "task"
    !$omp end task
    a = 0
    !$omp end parallel
    !$omp target firstprivate(a) map(to: expected)
    if (any(a /= expected)) error stop "target"
    !$omp end target
    if (any(a /= expected)) error stop "original"
  end subroutine

  subroutine strings(a)
    character(*) :: a(:)
    !$omp parallel firstprivate(a) num_threads(2)
    if (a(1) /= 'ten' .or. a(4) /= 'one') error stop "strings"
    !$omp end parallel
  end subroutine

  subroutine copy_out(a)
    integer :: a(:, :), i
    !$omp parallel do lastprivate(a) num_threads(2)
    do i = 1, 2
      a = -i
    end do
  end subroutine
end program
