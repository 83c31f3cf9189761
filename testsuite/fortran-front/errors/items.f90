! { dg-do compile }
! { dg-additional-options "-ffree-line-length-none" }
subroutine items(text)
  type holder
    integer, allocatable :: cells(:)
  end type
  type(holder) :: many(4)
  character(*) :: text
  integer :: a(4)
  !$omp declare reduction(join: integer: omp_out = omp_out + omp_in) initializer(omp_priv = 0)
  !$omp target update to(many(1:4:2)) ! { dg-message "or have allocatable components" }
  !$omp parallel num_threads(strict: 2) message(text) ! { dg-message "must be a constant string" }
  !$omp end parallel
  !$omp parallel reduction(join: a(1:2)) ! { dg-message "only by a built-in operator" }
  !$omp end parallel
  !$omp simd induction(step(1.5), +: j) ! { dg-error "a numeric scalar" }
  do i = 1, 4
  end do
end subroutine
