! Each team has its own `groupprivate` variables, and each thread its own target for a pointer that
! is a loop's variable.
! { dg-do compile }
! { dg-options "-fplugin-arg-omp-Wall" }
subroutine in_teams(totals)
  use omp_lib
  integer :: totals(4), i
  integer, save :: scratch(8), count
  !$omp groupprivate(scratch, count)
  !$omp teams num_teams(4)
  scratch = omp_get_team_num()
  count = omp_get_team_num()
  !$omp distribute
  do i = 1, 4
    scratch(i + 1) = scratch(i) + 1
    count = count + i
    totals(i) = sum(scratch) + count
  end do
  !$omp end teams
end subroutine

subroutine through_pointers(a, dummy)
  integer :: a(9)
  integer, pointer :: dummy, local
  !$omp parallel do
  do local = 1, 9
    a(local) = local
  end do
  !$omp parallel do lastprivate(dummy)
  do dummy = 1, 9, 2
    a(dummy) = dummy
  end do
end subroutine
