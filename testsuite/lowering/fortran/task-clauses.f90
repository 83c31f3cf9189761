! The scheduling clauses of tasks, mutual exclusion by dependence, and the task reduction modifier.
! { dg-do run }
! { dg-require-gcc 12 }
program task_clauses
  use omp_lib
  implicit none
  integer :: cells(8), total, by_tasks, i
  integer(omp_depend_kind) :: object

  cells = 0; total = 0; by_tasks = 0
  !$omp parallel num_threads(3) reduction(task, +: by_tasks)
  !$omp task in_reduction(+: by_tasks)
  by_tasks = by_tasks + 1
  !$omp end task
  !$omp single
  do i = 1, 8
    !$omp task depend(mutexinoutset: total) untied mergeable priority(i) affinity(cells(i))
    total = total + i
    !$omp taskyield
    !$omp end task
  end do
  !$omp depobj(object) depend(out: total)
  !$omp depobj(object) update(in)
  !$omp task if(.false.) depend(depobj: object)
  cells(1) = total
  !$omp end task
  if (cells(1) /= 36) error stop "undeferred"

  !$omp taskloop num_tasks(strict: 2) nogroup firstprivate(total)
  do i = 1, 8
    total = total + 1
    cells(i) = total - 36
  end do
  !$omp taskwait
  !$omp end single
  !$omp end parallel
  if (any(cells /= [1, 2, 3, 4, 1, 2, 3, 4])) error stop "num_tasks"
  if (by_tasks /= 3) error stop "task reduction"
end program
