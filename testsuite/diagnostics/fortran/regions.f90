! Branches, nesting and calls, in Fortran's forms.
! { dg-do compile }
subroutine branches(x)
  integer :: x
  if (x == 1) goto 10 ! { dg-error "jump into the body of a 'single'" }
  !$omp single ! { dg-note "'single' construct is here" }
10 x = 0
  !$omp end single
  !$omp parallel ! { dg-note "enclosing 'parallel'" }
  if (x == 2) return ! { dg-error "jump out of the body of a 'parallel'" }
  read (*, *, err=20) x ! { dg-error "jump out of the body of a 'parallel'" }
  !$omp end parallel
20 continue
end subroutine
! { dg-prune-output "Legacy Extension|Warning: .1.$" }

subroutine nesting(cells)
  integer :: cells(8), i
  !$omp task ! { dg-note "enclosing 'task'" }
  !$omp barrier ! { dg-error "'barrier' cannot be closely nested inside 'task'" }
  !$omp do ! { dg-error "cannot be closely nested inside 'task'" }
  do i = 1, 8
  end do
  !$omp workshare
  cells = 0 ! { dg-error "'workshare' cannot be closely nested inside 'task'" }
  !$omp end workshare
  !$omp end task
end subroutine

subroutine calls(cells)
  use omp_lib
  integer :: cells(8), i
  !$omp parallel do order(concurrent)
  do i = 1, 8
    cells(i) = omp_get_team_size(1_8) ! { dg-error "'omp_get_team_size(_8)?' cannot be called in a loop" }
  end do
end subroutine
