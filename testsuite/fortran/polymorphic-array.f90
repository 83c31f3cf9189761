! As with stock gfortran, a firstprivate clause cannot name a polymorphic array.
! { dg-do compile }
subroutine refused(things)
  class(*), allocatable :: things(:)
  !$omp parallel firstprivate(things) ! { dg-error "polymorphic array" }
  deallocate (things)
  !$omp end parallel
end subroutine
