! The clauses that shape a team and its sharing, and the smaller synchronisation directives.
! { dg-set-target-env-var OMP_PLACES "threads" }
! { dg-set-target-env-var OMP_PROC_BIND "close" }
! { dg-do run }
! { dg-require-gcc 12 }
program team_clauses
  use omp_lib
  implicit none
  !$omp requires atomic_default_mem_order(seq_cst) dynamic_allocators
  integer :: places(0:1), owners(4), x, ready, seen, total, i
  integer(omp_allocator_handle_kind) :: paged

  !$omp parallel num_threads(2) proc_bind(primary) default(none) shared(places)
  places(omp_get_thread_num()) = omp_get_place_num()
  !$omp end parallel
  if (places(0) < 0 .or. places(0) /= places(1)) error stop "proc_bind"

  x = 7
  !$omp parallel num_threads(2) if(parallel: x < 0) default(firstprivate)
  if (omp_get_num_threads() /= 1 .or. x /= 7) error stop "if"
  x = 0
  !$omp end parallel
  if (x /= 7) error stop "default"

  paged = omp_init_allocator(omp_default_mem_space, 1, [omp_alloctrait(omp_atk_alignment, 4096)])
  !$omp parallel num_threads(2) firstprivate(x) allocate(paged: x)
  if (x /= 7 .or. mod(loc(x), 4096) /= 0) error stop "allocate"
  !$omp end parallel
  call omp_destroy_allocator(paged)

  ready = 0; total = 0
  !$omp parallel num_threads(2) private(seen)
  !$omp master
  x = 8
  !$omp flush
  !$omp atomic write release
  ready = 1
  !$omp end master
  do
    !$omp atomic read acquire
    seen = ready
    if (seen == 1) exit
  end do
  if (x /= 8) error stop "flush"
  !$omp do schedule(monotonic, simd: static, 2)
  do i = 1, 4
    !$omp atomic relaxed hint(omp_sync_hint_contended)
    total = total + i
  end do
  !$omp end do nowait
  !$omp loop bind(parallel) order(concurrent)
  do i = 1, 4
    owners(i) = i
  end do
  !$omp end parallel
  if (total /= 10 .or. any(owners /= [1, 2, 3, 4])) error stop "loops"

  do while (x == 8)
    !$omp atomic compare weak acq_rel fail(relaxed)
    if (x == 8) x = 9
  end do
  if (x /= 9) error stop "compare"
end program
