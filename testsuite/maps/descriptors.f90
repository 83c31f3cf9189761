! Fortran's arrays keep their bounds on the device, and point to the device's data.
! { dg-set-target-env-var OMP_LITE_DEVICE check }
module cases
  implicit none
  type field
    integer :: steps
    real, pointer :: values(:)
    integer, pointer :: count
  end type
contains
  ! Each has its own descriptor, in a frame that the others reuse.
  subroutine bring(a)
    integer :: a(:)
    !$omp target enter data map(to: a)
  end subroutine

  subroutine scale(a, by, extra)
    integer :: a(2:), by
    integer, optional :: extra(:)
    !$omp target
    a(2) = a(2) * by + size(a)
    if (present(extra)) a(3) = extra(1)
    !$omp end target
  end subroutine

  subroutine bump_later(a)
    integer :: a(:)
    !$omp target nowait
    a = a + 1
    !$omp end target
  end subroutine

  subroutine take(a)
    integer :: a(:)
    !$omp target exit data map(from: a)
  end subroutine

  subroutine dummies()
    integer :: a(3), b(5), extra(1)
    a = 1
    b = 2
    call bring(a)
    call bring(b)
    call scale(a, 10)
    extra = 7
    call scale(b, 10, extra)
    if (any(a /= 1)) stop 1
    !$omp parallel num_threads(2)
    !$omp single
    call bump_later(a)
    call bump_later(b)
    !$omp end single
    !$omp end parallel
    call take(b)
    call take(a)
    if (any(a /= [14, 2, 2]) .or. any(b /= [26, 8, 3, 3, 3])) stop 2
  end subroutine

  subroutine allocatables()
    integer, allocatable :: a(:, :), none(:), empty(:)
    integer :: n
    logical :: right
    allocate(empty(0))
    !$omp target data map(a)
    do n = 2, 3
      allocate(a(-1:n, n), source=n)
      !$omp target map(from: right)
      right = allocated(empty) .and. .not. allocated(none) .and. lbound(a, 1) == -1
      a(n, n) = size(a)
      !$omp end target
      if (.not. right .or. a(n, n) /= n * (n + 2)) stop 3
      deallocate(a)
    end do
    !$omp end target data
  end subroutine

  subroutine components()
    type(field) :: f
    integer, target :: count
    count = 1
    f%steps = 2
    f%count => count
    allocate(f%values(3:6), source=1.0)
    !$omp target map(f%values, f%count, f%steps)
    f%values(4) = f%steps + f%count
    f%count = 5
    !$omp end target
    if (f%values(4) /= 3 .or. count /= 5 .or. .not. associated(f%count, count)) stop 4

    !$omp target enter data map(to: f)
    !$omp target enter data map(to: f%values)
    !$omp target
    f%values(6) = 8
    f%steps = 9
    !$omp end target
    !$omp target exit data map(from: f%values)
    !$omp target exit data map(from: f)
    if (f%values(6) /= 8 .or. f%steps /= 9) stop 5
    deallocate(f%values)
  end subroutine
end module

program descriptors
  use cases
  call dummies()
  call allocatables()
  call components()
end program
