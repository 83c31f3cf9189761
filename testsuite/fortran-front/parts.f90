! Sections in reductions, and components in `depend`.
program main
  use omp_lib
  implicit none
  type state
    integer :: step, fixed(3)
    integer, allocatable :: cells(:)
  end type
  type(state) :: s
  integer :: i, j, total, a(0:9), grid(4, 3)
  integer, allocatable :: counts(:, :)
  integer(omp_event_handle_kind) :: event

  a = 1
  j = 2
  allocate (counts(-1:1, 3), source=5)
  !$omp parallel do num_threads(3) default(none) shared(j) reduction(+: a(2:4)) &
  !$omp   reduction(max: counts(:, j))
  do i = 1, 10
    a(2:4) = a(2:4) + i
    counts(mod(i, 2), j) = max(counts(mod(i, 2), j), i)
  end do
  if (any(a /= [1, 1, 56, 56, 56, 1, 1, 1, 1, 1])) error stop 1
  if (any(counts(:, 2) /= [5, 10, 9]) .or. sum(counts) /= 54) error stop 2

  ! Each thread's team has an element to itself.
  a = 0
  grid = 0
  !$omp parallel num_threads(2)
  call add_to(a, omp_get_thread_num() + 1, grid)
  !$omp end parallel
  if (any(a(:2) /= [55, 55, 0])) error stop 3

  !$omp target teams distribute parallel do simd reduction(+: a(7))
  do i = 1, 10
    a(7) = a(7) + 1
  end do
  !$omp taskloop reduction(*: a(0:j - 1)) num_tasks(2)
  do i = 1, 2
    a(0:1) = a(0:1) * 2
  end do
  if (any(a /= [220, 220, 0, 0, 0, 0, 0, 10, 0, 0])) error stop 4

  s = state(0, 0, [0, 0])
  !$omp parallel num_threads(2)
  !$omp single
  !$omp task depend(out: s%step, s%cells(j)) detach(event)
  !$omp end task
  !$omp task depend(in: total, s%cells(2))
  s%fixed(1) = s%step
  !$omp end task
  !$omp task depend(inout: s%fixed(2))
  s%step = 1
  !$omp end task
  !$omp task depend(in: s%fixed(2)) if(.false.)
  call omp_fulfill_event(event)
  !$omp end task
  !$omp end single
  !$omp end parallel
  if (s%fixed(1) /= 1) error stop 5
contains
  subroutine add_to(whole, place, shaped)
    integer :: whole(10), place, shaped(:, :), i
    !$omp parallel do reduction(+: whole(place)) reduction(ior: shaped(:, place))
    do i = 1, 10
      whole(place) = whole(place) + i
      shaped(1, place) = ior(shaped(1, place), i)
    end do
    if (iand(shaped(1, place), 15) /= 15) error stop 7
  end subroutine
end program
