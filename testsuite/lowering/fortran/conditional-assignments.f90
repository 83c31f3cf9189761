! lastprivate(conditional:) on a dummy argument, which a callee sets too.
! { dg-do run }
program main
  implicit none
  integer :: found
  call search(found, .false.)
  if (found /= 6) stop 1
  call search(found, .true.)
  if (found /= 7) stop 2
contains
  subroutine set(variable, value)
    integer :: variable, value
    variable = value
  end subroutine

  subroutine search(x, by_call)
    integer :: x, i
    logical :: by_call
    !$omp parallel do num_threads(2) schedule(static, 1) lastprivate(conditional: x)
    do i = 1, 10
      if (i == 3 .or. i == 6) x = i
      if (i == 7 .and. by_call) call set(x, i)
    end do
  end subroutine
end program
