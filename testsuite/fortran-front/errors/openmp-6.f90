! { dg-do compile }
! { dg-additional-options "-ffree-line-length-none" }
! { dg-require-gcc 12 }
! { dg-require-gcc-before 13 }
module declared
  integer :: each
  !$omp groupprivate(each) ! { dg-warning "does not apply in other files" }
  !$omp declare induction(up: integer) ! { dg-error "the clauses 'inductor' and" }
  interface
    subroutine base()
      !$omp declare variant(elsewhere) match(construct = {parallel}) ! { dg-message "is ignored, unless" }
    end subroutine
  end interface
end module

subroutine directives(a, n)
  integer :: a(9, 9), n, i, j
  !$omp groupprivate(unknown) ! { dg-error "this scope has declared" }
  !$omp groupprivate(/block/) ! { dg-message "common block" }
  !$omp target update to(iterator(k = 1): a(k, 1)) ! { dg-error "name = begin : end" }
  !$omp target enter data map(iterator(k = 1:n), from: a(k, 1)) ! { dg-error "this directive can have" }
  !$omp target ompx_bare ! { dg-message "not implemented in Fortran" }
  !$omp end target
  !$omp parallel num_threads(loose: 2) ! { dg-error "'strict'" }
  !$omp task threadset(everyone) ! { dg-error "'omp_team' or 'omp_pool'" }
  !$omp end task
  !$omp end parallel
  !$omp workdistribute ! { dg-error "inside a .teams. construct" }
  a = 0
  !$omp end workdistribute
  !$omp task_iteration ! { dg-error "start of the body" }
  !$omp taskgraph nowait ! { dg-error "a clause of .taskgraph." }
  !$omp end taskgraph
  !$omp do induction(+: j) ! { dg-error "'step" }
  do i = 1, n
  end do
  !$omp do induction(step(1), up: j) ! { dg-error "an induction that this file declares" }
  do i = 1, n
  end do
  !$omp tile sizes(2) apply(reverse) ! { dg-error "'grid' or 'intratile'" }
  do i = 1, n
  end do
  !$omp interchange apply(nothing, simd) ! { dg-message "only to the outermost loop" }
  do j = 1, n
    do i = 1, n
    end do
  end do
end subroutine
