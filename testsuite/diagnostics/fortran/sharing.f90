! Sharing errors name Fortran's variables as the user wrote them, and never their hidden parts.
! { dg-do compile }
! { dg-additional-options "-cpp" }
subroutine unlisted(n, explicit, assumed, text)
  integer :: n, explicit(n), assumed(:), member
  character(len=*) :: text
  integer, allocatable :: heap(:)
  common /block/ member
  !$omp parallel default(none) ! { dg-note "enclosing 'parallel'" }
  explicit(1) = 0 ! { dg-error "'explicit' needs a data-sharing clause" }
  assumed(1) = 0 ! { dg-error "'assumed' needs a data-sharing clause" }
  text = "" ! { dg-error "'text' needs a data-sharing clause" }
  heap(1) = 0 ! { dg-error "'heap' needs a data-sharing clause" }
  member = 0 ! { dg-error "'member' needs a data-sharing clause" }
  !$omp end parallel
end subroutine

subroutine private_original
  integer :: total, i
  !$omp parallel private(total) ! { dg-note "enclosing 'parallel'" }
  !$omp do reduction(+: total) ! { dg-error "'total' must be shared to appear in 'reduction'" }
  do i = 1, 8
    total = total + i
  end do
  !$omp end parallel
end subroutine

subroutine on_device(unsized)
  integer :: unsized(*), own
  integer, allocatable :: heap(:)
  common /state/ own
  !$omp threadprivate(/state/)
  !$omp target ! { dg-error "assumed-size array 'unsized' must be mapped as a section" }
  unsized(1) = 0
  !$omp end target
#if __GNUC__ >= 12
  !$omp target defaultmap(none: allocatable) ! { dg-note "enclosing .target." "" { target gcc>=12 } }
#else
  !$omp target
#endif
  heap(1) = 0 ! { dg-error "'heap' needs a 'map' or data-sharing clause" "" { target gcc>=12 } }
  own = 0 ! { dg-error "'own' cannot be used in a target region" }
  !$omp end target
end subroutine
