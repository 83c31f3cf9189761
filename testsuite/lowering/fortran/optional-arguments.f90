! An optional argument stays present or absent inside a region.
! { dg-do run }
program optional_arguments
  implicit none
  integer :: scalar, array(3)

  scalar = 1; array = 1
  call shared_by_all(.false.)
  call shared_by_all(.true., scalar, array, 4)
  if (scalar /= 5 .or. any(array /= 2)) error stop "shared"
  call copied(scalar, array)
  if (scalar /= 5 .or. any(array /= 17)) error stop "copied"

contains

  subroutine shared_by_all(given, x, a, v)
    logical :: given
    integer, optional :: x, a(:)
    integer, optional, value :: v
    !$omp parallel num_threads(2)
    if (any([present(x), present(a), present(v)] .neqv. given)) error stop "parallel"
    !$omp single
    !$omp task shared(x, a, v)
    if (present(x)) x = x + v
    !$omp end task
    !$omp end single
    !$omp end parallel
    !$omp target data map(tofrom: a)
    !$omp target map(tofrom: a)
    if (present(a)) a = a + 1
    !$omp end target
    !$omp end target data
  end subroutine

  subroutine copied(x, a)
    integer, optional :: x, a(:)
    !$omp parallel num_threads(3) firstprivate(x) reduction(+: a)
    if (.not. (present(x) .and. present(a))) error stop "present"
    a = a + x
    x = 0
    !$omp end parallel
  end subroutine
end program
