! Fortran's kinds of array and argument, in maps, private copies and reductions on the device.

module kernels
  implicit none
  integer :: weights(3) = [1, 2, 3]
  !$omp declare target(weights)

  type :: particle
    real(8) :: position(3)
    integer :: charge
  end type

contains

  integer function weight(i)
    !$omp declare target
    integer, value :: i
    weight = weights(mod(i, 3) + 1)
  end function

  subroutine fill(grid, offset)
    real(8), intent(out) :: grid(:, :)
    real(8), intent(in), optional :: offset
    integer :: i, j
    !$omp target teams distribute parallel do collapse(2) map(from: grid)
    do j = 1, size(grid, 2)
      do i = 1, size(grid, 1)
        grid(i, j) = i + 100 * j
        if (present(offset)) grid(i, j) = grid(i, j) + offset
      end do
    end do
  end subroutine

  real(8) function dot(n, a, b)
    integer, intent(in) :: n
    real(8), intent(in) :: a(n), b(*)
    integer :: i
    dot = 0
    !$omp target teams distribute parallel do simd reduction(+: dot) map(to: a, b(:n))
    do i = 1, n
      dot = dot + a(i) * b(i)
    end do
  end function
end module

program arrays
  use kernels
  implicit none
  call dummy_arguments
  call allocatables_and_pointers
  call derived_types
  call reductions
  call private_arrays(5)

contains

  subroutine dummy_arguments
    real(8) :: grid(37, 11), half
    call fill(grid)
    if (grid(1, 1) /= 101 .or. grid(37, 11) /= 1137) error stop 1
    half = 0.5d0
    call fill(grid, half)
    if (grid(36, 2) /= 236.5d0) error stop 2
    if (dot(size(grid), grid, grid) /= sum(grid**2)) error stop 3
  end subroutine

  subroutine allocatables_and_pointers
    integer, allocatable, target :: values(:)
    integer, pointer :: part(:)
    integer :: i
    allocate (values(-5:1003), source=0)
    weights(1) = 7
    !$omp target update to(weights)
    !$omp target enter data map(to: values)
    !$omp target teams distribute parallel do
    do i = 0, ubound(values, 1)
      values(i) = weight(i) + lbound(values, 1)
    end do
    !$omp target update from(values(0:2))
    if (any(values(0:2) /= [2, -3, -2])) error stop 4
    !$omp target exit data map(from: values)
    if (values(1002) /= 2 .or. values(-1) /= 0) error stop 5
    part => values(10:19)
    !$omp target map(part)
    part = size(part)
    !$omp end target
    if (any(values(10:19) /= 10) .or. values(9) /= 2) error stop 6
  end subroutine

  subroutine derived_types
    type(particle) :: particles(100)
    integer :: i
    particles = [(particle(i, mod(i, 2)), i = 1, 100)]
    !$omp target teams distribute parallel do
    do i = 1, 100
      particles(i)%position = particles(i)%position * particles(i)%charge
    end do
    if (sum(particles%position(3)) /= 2500) error stop 7
  end subroutine

  subroutine reductions
    integer :: i, bins(4), largest, last
    complex(8) :: total
    logical :: found
    bins = 0
    largest = 0
    total = 0
    found = .false.
    !$omp target teams distribute parallel do reduction(+: bins, total) &
    !$omp   reduction(max: largest) reduction(.or.: found) lastprivate(last)
    do i = 1000, 1, -1
      bins(mod(i, 4) + 1) = bins(mod(i, 4) + 1) + 1
      total = total + cmplx(i, 1, 8)
      largest = max(largest, mod(i, 601))
      found = found .or. i == 777
      last = i
    end do
    if (any(bins /= 250) .or. total /= (500500, 1000)) error stop 8
    if (largest /= 600 .or. .not. found .or. last /= 1) error stop 9
  end subroutine

  subroutine private_arrays(n)
    integer, intent(in) :: n
    integer :: i, start(n), work(4), sums(200)
    start = [(i, i = 1, n)]
    !$omp target teams distribute parallel do firstprivate(start) private(work) map(from: sums)
    do i = 1, 200
      work = start(1:4) * i
      sums(i) = sum(work) + maxval(start)
    end do
    if (any(sums /= [(10 * i + n, i = 1, 200)])) error stop 10
    !$omp target map(sums)
    !$omp parallel workshare
    sums = sums - n
    !$omp end parallel workshare
    !$omp end target
    if (sum(sums) /= 201000) error stop 11
  end subroutine
end program
