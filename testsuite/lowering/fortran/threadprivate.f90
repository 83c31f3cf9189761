! threadprivate module variables, common blocks and allocatables, with copyin and copyprivate.
! { dg-do run }
module per_thread
  implicit none
  integer :: counter = 10
  integer, allocatable :: buffer(:)
  !$omp threadprivate(counter, buffer)
end module

program threadprivate
  use omp_lib
  use per_thread
  implicit none
  integer :: first, second(2)
  common /state/ first, second
  !$omp threadprivate(/state/)

  first = 1; second = 2; buffer = [3, 4, 5]
  !$omp parallel num_threads(3) copyin(/state/, buffer)
  if (first /= 1 .or. any(second /= 2) .or. any(buffer /= [3, 4, 5])) error stop "copyin"
  counter = counter + omp_get_thread_num(); first = counter; buffer = [counter]
  !$omp end parallel

  !$omp parallel num_threads(3)
  if (any([counter, first, buffer] /= 10 + omp_get_thread_num())) error stop "persistence"
  !$omp single
  first = 20; second = 21
  !$omp end single copyprivate(/state/)
  if (first /= 20 .or. any(second /= 21)) error stop "copyprivate"
  !$omp end parallel
end program
