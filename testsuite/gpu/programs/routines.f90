! The routines of omp_lib, on a device.
program routines
  use omp_lib
  implicit none
  integer :: wrong, count, members, length, chunk
  integer(omp_sched_kind) :: kind
  integer(omp_lock_kind) :: lock
  integer(omp_nest_lock_kind) :: nestable
  character(len=12) :: text

  wrong = 0
  count = 0
  !$omp target map(wrong, count) map(from: members, length, kind, chunk, text) &
  !$omp   private(lock, nestable)
  call omp_init_lock(lock)
  call omp_init_nest_lock(nestable)
  call omp_set_num_threads(37_8)
  call omp_set_schedule(omp_sched_guided, 5)
  call omp_get_schedule(kind, chunk)
  !$omp parallel reduction(+: wrong)
  call omp_set_nest_lock(nestable)
  if (omp_test_nest_lock(nestable) /= 2) wrong = wrong + 1
  call omp_unset_nest_lock(nestable)
  call omp_unset_nest_lock(nestable)
  call omp_set_lock(lock)
  count = count + 1
  members = omp_get_num_threads()
  call omp_unset_lock(lock)
  if (omp_get_ancestor_thread_num(1) /= omp_get_thread_num()) wrong = wrong + 1
  if (omp_get_team_size(2_8**40) /= -1) wrong = wrong + 1
  if (.not. omp_in_parallel()) wrong = wrong + 1
  !$omp end parallel
  length = omp_capture_affinity(text, 'level %0.2L')
  call omp_destroy_nest_lock(nestable)
  call omp_destroy_lock(lock)
  !$omp end target

  if (wrong /= 0 .or. count /= 37 .or. members /= 37) stop 1
  if (kind /= omp_sched_guided .or. chunk /= 5) stop 2
  if (length /= 8 .or. text /= 'level 00') stop 3
end program
