! A copy of an allocatable has the original's status and bounds, and storage of its own.
! { dg-do run }
program allocatables
  use omp_lib
  implicit none
  type bag
    integer, allocatable :: items(:)
  end type
  integer, allocatable :: scratch(:, :), input(:), last(:), sums(:), never(:), scalar
  type(bag) :: deep, bags(2)
  integer :: i, me

  allocate (scratch(2:3, 4), input(-1:1), last(2), sums(3), scalar)
  scratch = -1; input = 10; sums = 100; scalar = 5
  deep%items = [1, 2]; bags(2)%items = [3]

  !$omp parallel num_threads(3) private(scratch, never, me) firstprivate(input, scalar, deep, bags)
  me = omp_get_thread_num()
  if (allocated(never) .or. any(lbound(scratch) /= [2, 1]) .or. size(scratch) /= 8) error stop "status"
  never = [me]; scratch = me; input = input + me; scalar = scalar + me
  deep%items = [deep%items, me]; bags(2)%items = bags(2)%items + me
  !$omp barrier
  if (any(scratch /= me) .or. input(-1) /= 10 + me .or. scalar /= 5 + me) error stop "own storage"
  if (any(deep%items /= [1, 2, me]) .or. bags(2)%items(1) /= 3 + me) error stop "components"
  !$omp single
  never = [7, 8]
  !$omp end single copyprivate(never)
  if (any(never /= [7, 8])) error stop "copyprivate"
  !$omp end parallel
  if (allocated(never) .or. any(scratch /= -1) .or. size(deep%items) /= 2) error stop "originals"

  !$omp parallel do num_threads(3) lastprivate(last, deep) reduction(+: sums, scalar)
  do i = 1, 6
    last = i; deep%items = [i]; sums = sums + i; scalar = scalar + 1
  end do
  if (any(last /= 6) .or. any(deep%items /= [6])) error stop "lastprivate"
  if (any(sums /= 121) .or. scalar /= 11) error stop "reduction"

  !$omp parallel num_threads(2)
  !$omp single
  do i = 1, 3
    input = i
    !$omp task firstprivate(input) depend(inout: sums)
    sums = 10 * sums + input
    !$omp end task
  end do
  deallocate (input)
  !$omp end single
  !$omp end parallel
  if (any(sums /= 121123)) error stop "task"
end program
