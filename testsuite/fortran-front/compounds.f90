! OpenMP 6.0's compound names and newer clauses.
! { dg-do run { target lite } }
! { dg-additional-options "-ffree-line-length-none" }
! { dg-require-gcc 12 }
! { dg-set-target-env-var OMP_LITE_DEVICE check }
module kept
  integer :: own = 5
  !$omp declare target local(own)
end module

program main
  use omp_lib
  use kept
  implicit none
  call names
  call team_conditions(.false.)
  call team_conditions(.true.)
  call defaults
  call devices
  call atomics
  call task_loops
contains
  subroutine names
    integer :: i, total, runs, scratch, last, a(8)
    total = 0
    runs = 0
    scratch = 7
    !$omp parallel single num_threads(3) private(parallel: scratch)
    scratch = omp_get_num_threads()
    runs = runs + scratch
    !$omp end parallel single nowait
    if (runs /= 3 .or. scratch /= 7) error stop 1
    !$omp parallel single taskloop reduction(+: total) lastprivate(last) default(none) grainsize(taskloop: 2)
    do i = 1, 8
      total = total + i
      last = i
    end do
    if (total /= 36 .or. last /= 8) error stop 2
    !$omp target loop reduction(+: total) map(target, from: a)
    do i = 1, 8
      a(i) = i
      total = total + 1
    end do
    if (total /= 44 .or. sum(a) /= 36) error stop 3
    !$omp parallel masked task num_threads(2) firstprivate(task: scratch) shared(runs)
    block
      scratch = scratch + 1
      runs = scratch
    end block
    if (runs /= 8 .or. scratch /= 7) error stop 4
    !$omp teams parallel do num_teams(2) num_threads(2) reduction(+: total) schedule(do: static) if(parallel: .true.)
    do i = 1, 8
      total = total + 1
    end do
    if (total /= 60) error stop 5
  end subroutine

  subroutine team_conditions(holds)
    logical :: holds
    integer :: sizes(5), i
    !$omp teams if(holds) num_teams(3)
    if (omp_get_team_num() == 0) sizes(1) = omp_get_num_teams()
    !$omp end teams
    !$omp target teams if(teams: holds) num_teams(3) map(sizes) defaultmap(none)
    if (omp_get_team_num() == 0) sizes(2) = omp_get_num_teams()
    !$omp end target teams
    !$omp target
    !$omp teams distribute if(holds) num_teams(3)
    do i = 3, 3
      sizes(i) = omp_get_num_teams()
    end do
    !$omp end target
    !$omp teams distribute parallel do if(teams: holds) num_teams(3)
    do i = 4, 4
      sizes(i) = omp_get_num_teams()
    end do
    if (any(sizes(:4) /= merge(3, 1, holds))) error stop 10
    call omp_set_num_teams(3)
    !$omp target teams distribute parallel do if(holds)
    do i = 5, 5
      sizes(i) = omp_get_num_teams()
    end do
    if (.not. holds .and. sizes(5) /= 1) error stop 11
  end subroutine

  subroutine defaults
    integer :: scalar, array(2)
    integer, allocatable :: heap(:)
    integer, pointer :: link(:)
    integer, target :: first(2), second(2)
    scalar = 1
    array = 1
    heap = [1]
    link => first
    !$omp parallel num_threads(1) default(firstprivate: scalar) default(firstprivate: allocatable) default(shared: aggregate)
    scalar = scalar + 1
    heap = heap + 1
    array = scalar + heap(1)
    !$omp end parallel
    if (scalar /= 1 .or. heap(1) /= 1 .or. any(array /= 4)) error stop 20
    !$omp task default(private: pointer) default(shared: aggregate) if(.false.)
    link => second
    array = 5
    !$omp end task
    if (.not. associated(link, first) .or. any(array /= 5)) error stop 21
    !$omp target default(firstprivate) map(from: scalar)
    array = array + 1
    scalar = array(1)
    !$omp end target
    if (scalar /= 6 .or. any(array /= 5)) error stop 22
    !$omp target defaultmap(private: aggregate) priority(scalar)
    array = 0
    !$omp end target
    if (any(array /= 5)) error stop 23
    !$omp target data map(array)
    !$omp target defaultmap(storage: aggregate)
    array = array + 1
    !$omp end target
    !$omp end target data
    if (any(array /= 6)) error stop 24
  end subroutine

  subroutine devices
    integer, target :: a(2)
    a = 1
    !$omp target enter data map(to: a)
    !$omp target enter data map(target_enter_data, to: a)
    !$omp target
    a = own
    own = 0
    !$omp end target
    !$omp target exit data map(delete, from: a)
    if (any(a /= 5) .or. own /= 5) error stop 30
    a = 2
    !$omp target map(a)
    a = a + 1
    !$omp end target
    if (any(a /= 3)) error stop 31
  end subroutine

  subroutine atomics
    use ieee_arithmetic
    integer :: x, v, i
    real :: r, nan
    x = 0
    !$omp parallel do
    do i = 1, 100
      !$omp atomic compare memscope(device)
      if (x < i) x = i
    end do
    !$omp flush memscope(all)
    !$omp atomic compare capture weak fail(acquire)
    v = x
    if (2 .lt. x) then
      x = 2
    end if
    !$omp end atomic
    if (x /= 2 .or. v /= 100) error stop 40
    !$omp atomic capture(.true.) seq_cst(.false.)
    block
      v = x
      x = x + 1
    end block
    if (x /= 3 .or. v /= 2) error stop 41
    nan = ieee_value(nan, ieee_quiet_nan)
    r = 1
    !$omp atomic compare
    if (r < nan) r = nan
    !$omp atomic compare
    if (r > 0.5) r = 0.5
    !$omp atomic compare
    if (nan < r) nan = r
    if (r /= 0.5 .or. .not. ieee_is_nan(nan)) error stop 42
  end subroutine

  subroutine task_loops
    integer :: a(0:40), i
    a = 0
    !$omp parallel single num_threads(4)
    !$omp task depend(out: a(0))
    a(0) = 1
    !$omp end task
    !$omp taskloop grainsize(1)
    do i = 1, 20
      !$omp task_iteration depend(in: a(i - 1)) depend(out: a(i))
      a(i) = a(i - 1) + 1
    end do
    !$omp taskloop transparent grainsize(1)
    do i = 21, 40
      !$omp task depend(in: a(i - 1)) depend(out: a(i))
      a(i) = a(i - 1) + 1
      !$omp end task
    end do
    !$omp end parallel single
    if (a(40) /= 41) error stop 50
  end subroutine
end program
