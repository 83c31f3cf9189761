! OpenMP 6.0's spellings, and its clauses for teams, tasks and reductions.
! { dg-output ".*only so many.*" }
module kept
  implicit none
  integer :: on_device = 3, each_team(2)
  !$omp declare_target(on_device)
  !$omp groupprivate(each_team) device_type(any)
contains
  subroutine add_up(total, parts)
    integer :: total, parts(:), i
    !$omp do reduction(original(private), +: total, parts)
    do i = 1, 10
      total = total + i
      parts = parts + 1
    end do
  end subroutine

  pure subroutine halve(x)
    !$omp declare_simd(halve)
    real, intent(inout) :: x
    !$omp nothing
    x = x / 2
  end subroutine

  ! The statement runs in the first step and in the last.
  subroutine replay()
    integer :: step, runs, a(2)
    a = 0
    runs = 0
    do step = 1, 4
      !$omp taskgraph graph_id(7) graph_reset(step == 4) if(taskgraph: .true.)
      runs = runs + 1
      !$omp task depend(out: a) shared(a) firstprivate(saved: step) replayable threadset(omp_pool)
      a(1) = a(1) + step
      !$omp end task
      !$omp task depend(in: a) shared(a)
      a(2) = a(2) + a(1)
      !$omp end task
      !$omp end taskgraph
    end do
    if (any(a /= [7, 13]) .or. runs /= 2) error stop 6
  end subroutine
end module

program main
  use iso_c_binding
  use kept
  use omp_lib
  implicit none
  character(*), parameter :: complaint = 'only so many'
  integer :: i, n, x, a(8), sizes(2), parts(2)
  logical :: is_set, waits
  !$omp declare_reduction(join: integer) combiner(omp_out = 10 * omp_out + omp_in) &
  !$omp   initializer(omp_priv = 0)

  x = 0
  !$omp target_enter_data, map(storage: x) if(target_enter_data: .true.)
  !$omp target_update to(x)
  !$omp target map(from, always: x)
  x = x + on_device
  !$omp end target
  !$omp target_exit_data map(storage: x)
  !$omp target_data map(always: a)
  !$omp end target_data
  if (x /= 3) error stop 1

  if (omp_control_tool(omp_control_tool_flush, 0) /= omp_control_tool_notool) error stop 12
  if (omp_sched_monotonic /= -huge(0) - 1) error stop 13
  !$omp target device(omp_initial_device) map(is_set) dyn_groupprivate(fallback(abort): 16)
  is_set = omp_is_initial_device() .and. omp_get_dyn_gprivate_size() == 16 .and. &
    c_associated(omp_get_dyn_gprivate_ptr())
  !$omp end target
  if (.not. is_set) error stop 14

  x = 0
  !$omp parallel, num_threads(2) reduction(join: x)
  x = 1
  !$omp cancellation_point parallel
  !$omp end parallel
  if (x /= 11) error stop 2

  !$omp parallel num_threads(3) private(x, parts)
  x = 100
  parts = 0
  call add_up(x, parts)
  if (x /= 155 .or. any(parts /= 10)) error stop 3
  !$omp end parallel

  ! Thread 0 can leave its iteration only after thread 1 has left the loop.
  waits = .false.
  is_set = .false.
  !$omp parallel num_threads(2) private(n)
  !$omp do schedule(static) nowait(.not. waits)
  do i = 0, 1
    do while (i == 0 .and. .not. is_set)
      !$omp flush
    end do
  end do
  if (omp_get_thread_num() == 1) is_set = .true.
  !$omp flush
  !$omp do schedule(static)
  do i = 1, 8
    do n = 1, merge(100000, 1, i == 1)
      !$omp flush
    end do
    a(i) = i
  end do
  !$omp end do nowait(waits)
  if (sum(a) /= 36) error stop 4
  !$omp end parallel

  n = 2
  call omp_set_max_active_levels(2)
  !$omp parallel num_threads(strict: n, n + 1) safesync
  sizes(1) = omp_get_num_threads()
  !$omp parallel
  sizes(2) = omp_get_num_threads()
  !$omp end parallel
  !$omp end parallel
  if (any(sizes /= [2, 3])) error stop 5
  !$omp teams distribute parallel do num_teams(1) thread_limit(2) num_threads(strict: 3) &
  !$omp   severity(warning) message(complaint)
  do i = 1, 2
  end do

  !$omp parallel num_threads(2)
  !$omp single
  call replay()

  x = 0
  !$omp task transparent(omp_impex) shared(x)
  block
    !$omp task depend(out: x) shared(x)
    call sleep_briefly()
    x = 1
    !$omp end task
  end block
  !$omp task depend(in: x) shared(x)
  if (x /= 1) error stop 7
  !$omp end task
  !$omp taskloop nogroup(waits)
  do i = 1, 8
    a(i) = -1
  end do
  if (any(a /= -1)) error stop 8
  !$omp end single
  !$omp end parallel

  each_team = -1
  !$omp teams num_teams(2)
  each_team = omp_get_team_num()
  !$omp parallel num_threads(2)
  if (any(each_team /= omp_get_team_num())) error stop 9
  !$omp end parallel
  !$omp end teams
  if (any(each_team /= -1)) error stop 10

  a = 1
  x = 0
  !$omp target teams workdistribute map(a, x)
  a = a + 1
  x = x + sum(a)
  where (a > 0) a = a + x
  !$omp end target teams workdistribute
  !$omp teams num_teams(3)
  !$omp workdistribute
  a(2:) = a(:7) + 1
  !$omp end workdistribute
  !$omp workdistribute
  block
    call increase(a)
  end block
  !$omp end teams
  if (a(1) /= 19 .or. any(a(2:) /= 20)) error stop 11
contains
  elemental subroutine increase(number)
    integer, intent(inout) :: number
    number = number + 1
  end subroutine

  subroutine sleep_briefly()
    double precision :: start
    start = omp_get_wtime()
    do while (omp_get_wtime() < start + 0.01)
    end do
  end subroutine
end program
