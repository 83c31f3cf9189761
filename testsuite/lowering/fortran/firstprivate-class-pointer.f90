! { dg-do run }
! A firstprivate polymorphic pointer keeps its target; the target is not copied.
program main
  implicit none
  class(*), pointer :: p
  integer, target :: t
  p => t
  !$omp parallel firstprivate(p) num_threads(2)
  if (.not. associated(p, t)) error stop 1
  !$omp end parallel
end program
