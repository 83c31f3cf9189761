! Local variables far larger than any stack. Each call has its own, and gives it back.
! { dg-set-target-env-var OMP_STACKSIZE "1M" }
! { dg-prune-output "requires executable stack" }
module work
  implicit none
  integer, parameter :: n = 2**24
  type table
    integer :: cells(n)
  end type
contains
  subroutine touch(cells, value)
    integer, volatile :: cells(n)
    integer :: value
    cells(1) = value
    cells(n) = value
  end subroutine

  integer function leaves_early(value)
    integer :: value, cells(n)
    call touch(cells, value)
    leaves_early = cells(n)
    if (value > 0) return
    leaves_early = -1
  end function

  recursive integer function depth(level) result(found)
    integer :: level
    type(table) :: t
    character(n) :: text
    call touch(t%cells, level)
    text(n:n) = achar(level)
    found = 0
    if (level > 0) found = depth(level - 1)
    found = found + t%cells(1) + iachar(text(n:n))
  end function

  subroutine with_regions
    integer :: cells(n), twin(n), i
    equivalence (cells, twin)
    integer :: hosted(n)
    call touch(cells, 1)
    call touch(hosted, 1)
    !$omp parallel do num_threads(2)
    do i = 1, 4
      block
        integer :: own(n)
        call touch(own, i)
        hosted(i + 1) = own(n) + twin(n)
      end block
    end do
    if (any(hosted(2:5) /= [2, 3, 4, 5])) error stop "block"
    !$omp target map(hosted)
    hosted(1) = 7
    !$omp end target
    !$omp task
    hosted(1) = 8
    !$omp end task
    !$omp taskwait
    call internal
    call run(internal)
  contains
    subroutine internal
      !$omp parallel firstprivate(hosted) num_threads(2)
      if (hosted(1) /= 7) error stop "host association"
      hosted(1) = 0
      !$omp end parallel
    end subroutine
  end subroutine

  integer function mapped_pages()
    integer :: unit
    open (newunit=unit, file='/proc/self/statm', action='read')
    read (unit, *) mapped_pages
    close (unit)
  end function

  subroutine run(procedure)
    external procedure
    call procedure
  end subroutine
end module

program large_locals
  use work
  implicit none
  integer :: cells(n), more(n, 8), i, before

  do i = 1, n
    cells(i) = i
  end do
  cells = cells(n:1:-1) ! Needs a temporary.
  if (cells(1) /= n .or. cells(n) /= 1) error stop "temporary"
  !$omp parallel do num_threads(2)
  do i = 1, 4
    if (leaves_early(i) /= i .or. depth(i) /= i * (i + 1)) error stop "own storage"
  end do
  call with_regions
  call touch(more(1, 8), 3)
  call hosted
  before = mapped_pages()
  do i = 1, 20
    if (leaves_early(i) /= i) error stop "result"
  end do
  if (mapped_pages() - before > n / 1024) error stop "leak"
contains
  subroutine hosted
    !$omp parallel num_threads(2)
    if (cells(1) /= n .or. more(n, 8) /= 3) error stop "main program's variables"
    !$omp end parallel
  end subroutine
end program
