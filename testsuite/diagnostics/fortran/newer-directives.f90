! The rules on doacross, taskwait nowait and allocate.
! { dg-do compile }
! { dg-require-gcc 14 }
subroutine doacross(cells)
  integer :: cells(8), i
  !$omp do ordered ! { dg-note "enclosing 'do'" }
  do i = 1, 8
    !$omp ordered doacross(source:)
    !$omp ordered ! { dg-error "cannot have a body in a loop with doacross dependences" }
    cells(i) = 0
    !$omp end ordered
  end do
end subroutine

subroutine on_device(result)
  !$omp declare target
  integer :: result, local ! { dg-error "'allocate' directive for 'local' needs an 'allocator'" }
  !$omp allocate(local)
  local = 1
  result = local
end subroutine
