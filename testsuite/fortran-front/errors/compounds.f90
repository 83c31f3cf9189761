! { dg-do compile }
! { dg-additional-options "-ffree-line-length-none" }
subroutine directives(a, n)
  integer :: a(9), n, i
  !$omp parallel do num_threads(do: 2) ! { dg-error "not a clause of .do." }
  do i = 1, n
  end do
  !$omp do simd private(do: a) ! { dg-message "only some leaves" }
  do i = 1, n
  end do
  !$omp parallel default(shared: vector) ! { dg-error "'scalar', 'aggregate'" }
  !$omp end parallel
  !$omp parallel default(shared: scalar) default(none) ! { dg-error "too many .default." }
  !$omp end parallel
  !$omp target map(self: a) ! { dg-message "needs .requires self_maps." }
  !$omp end target
  !$omp target exit data map(delete, from: a) nowait ! { dg-message "beside .nowait." }
  !$omp atomic memscope(near) ! { dg-error "'all', 'cgroup' or 'device'" }
  n = n + 1
  !$omp atomic seq_cst(n > 0) ! { dg-message "must be a literal" }
  n = n + 1
  !$omp parallel single ! { dg-error "expected an .end parallel single." }
end subroutine
