! See main.c.
module planted
  use iso_c_binding
  implicit none
  integer, parameter :: n = 100
  real(8) :: factor = 1
  !$omp declare target (factor)

  type grid
    integer :: count
    real(8), pointer :: cells(:)
  end type
contains
  ! planted allocatable_mapped_to right 200 wrong 100
  real(c_double) function allocatable_mapped_to(wrong) bind(c)
    integer(c_int), value :: wrong
    real(8), allocatable :: a(:)
    allocate (a(n), source=1d0)
    if (wrong /= 0) then
      ! report: the target region's results in 'a' were never copied back \(800 bytes
      !$omp target map(to: a)
      a(:) = 2
      !$omp end target
    else
      !$omp target map(tofrom: a)
      a(:) = 2
      !$omp end target
    end if
    allocatable_mapped_to = sum(a)
  end function

  ! planted input_only_allocated right 100 wrong nan
  real(c_double) function input_only_allocated(wrong) bind(c) result(total)
    integer(c_int), value :: wrong
    real(8) :: a(n)
    a = 1
    !$omp target data map(alloc: a)
    !$omp target update to(a) if (wrong == 0)
    !$omp target map(from: total)
    total = sum(a)
    !$omp end target
    !$omp end target data
  end function

  ! planted module_variable_stale right 5 wrong 1
  real(c_double) function module_variable_stale(wrong) bind(c) result(seen)
    integer(c_int), value :: wrong
    factor = 5
    !$omp target update to(factor) if (wrong == 0)
    !$omp target map(from: seen)
    seen = factor
    !$omp end target
  end function

  ! planted common_block_stale right 4 wrong 0
  real(c_double) function common_block_stale(wrong) bind(c) result(seen)
    integer(c_int), value :: wrong
    real(8) :: step, limit
    common /settings/ step, limit
    !$omp declare target (/settings/)
    limit = 4
    !$omp target update to(limit) if (wrong == 0)
    !$omp target map(from: seen)
    seen = limit
    !$omp end target
  end function

  ! planted pointer_component right 100 wrong stops
  real(c_double) function pointer_component(wrong) bind(c) result(total)
    integer(c_int), value :: wrong
    type(grid) :: g
    allocate (g%cells(n), source=1d0)
    if (wrong /= 0) then
      ! report: the target region used the pointer 'g%cells', but what it points to is not mapped
      !$omp target map(to: g) map(from: total)
      total = sum(g%cells)
      !$omp end target
    else
      !$omp target map(to: g%cells) map(from: total)
      total = sum(g%cells)
      !$omp end target
    end if
  end function

  ! planted short_section right 100 wrong stops
  real(c_double) function short_section(wrong) bind(c) result(total)
    integer(c_int), value :: wrong
    real(8), allocatable :: a(:)
    integer :: i
    allocate (a(n), source=1d0)
    total = 0
    ! report: the target region used byte 720, past the end of 'a' \(720 bytes
    !$omp target map(to: a(1:n - 10 * wrong)) map(total)
    do i = 1, n
      total = total + a(i)
    end do
    !$omp end target
  end function

  ! planted dummy_left_mapped right 0 wrong 0
  subroutine enter(field)
    real(8) :: field(:)
    ! report: 'field' is still mapped at exit \(800 bytes
    !$omp target enter data map(to: field)
  end subroutine

  real(c_double) function dummy_left_mapped(wrong) bind(c)
    integer(c_int), value :: wrong
    real(8), save :: a(n)
    call enter(a)
    !$omp target exit data map(release: a) if (wrong == 0)
    dummy_left_mapped = 0
  end function
end module
