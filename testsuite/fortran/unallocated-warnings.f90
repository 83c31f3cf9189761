! Copying an unallocated array draws no warning about its bounds.
! { dg-do compile }
! { dg-additional-options "-O0 -Wall" }
subroutine scratch_space(n)
  implicit none
  type work
    real, allocatable :: values(:)
  end type
  type(work), allocatable :: a(:), b(:, :), c(:)
  integer :: n, i
  !$omp parallel do private(a)
  do i = 1, n
    allocate (a(i))
    deallocate (a)
  end do
  !$omp task private(b) firstprivate(c)
  allocate (b(n, n), c(n))
  !$omp end task
end subroutine
