! { dg-do run }
! A private array of deferred-length strings has a length of its own.
program main
  use omp_lib
  implicit none
  character(:), allocatable :: words(:)
  !$omp parallel private(words) num_threads(3)
  allocate (character(omp_get_thread_num() + 1) :: words(2))
  !$omp barrier
  if (len(words) /= omp_get_thread_num() + 1) error stop 1
  !$omp end parallel
  words = ['ab', 'cd']
  !$omp parallel firstprivate(words) num_threads(3)
  if (words(2) /= 'cd') error stop 2
  !$omp end parallel
end program
