! { dg-do compile }
! { dg-additional-options "-ffree-line-length-none" }
! { dg-require-gcc 12 }
! { dg-require-gcc-before 13 }
module mapped
  type t
    integer, pointer :: p(:)
  end type
  integer :: global
  !$omp allocate(global) allocator(mine) ! { dg-error "needs a predefined allocator" }
  !$omp allocate(global) align(3) ! { dg-error "power of two" }
  !$omp declare mapper(t) map(v) ! { dg-error "type :: variable" }
  !$omp declare mapper(t :: v) ! { dg-error "a 'map' clause that names" }
  !$omp declare mapper(t :: v) map(v, v%p) ! { dg-warning "does not apply in other files" }
  !$omp declare mapper(t :: w) map(w) ! { dg-error "already has a mapper" }
  ! { dg-warning "does not apply in other files" "" { target *-*-* } .-1 }
contains
  subroutine maps(one, many)
    type(t) :: one
    !$omp target enter data map(mapper(other), to: one) ! { dg-error "no mapper 'other'" }
    !$omp target update to(always: one%p) ! { dg-error "'present' or a variable" }
    !$omp target has_device_addr(one%p, global) ! { dg-error "a variable or a section" }
    !$omp end target
  end subroutine
end module

subroutine allocations(x)
  type holder
    integer, allocatable :: a(:)
  end type
  type(holder) :: h, g
  integer, allocatable :: a(:), b(:)
  integer :: x
  !$omp allocate align(8) ! { dg-error "expected a list of variables" }
  !$omp allocators allocate(a) ! { dg-error "expected an ALLOCATE statement" }
  x = 1
  !$omp allocators allocate(b) ! { dg-error "a variable of the ALLOCATE statement" }
  allocate(a(1))
  !$omp allocators allocate(h%a) ! { dg-message "components of one name" }
  allocate(h%a(1), g%a(1))
  !$omp parallel private(x) allocate(align(8), align(8): x) ! { dg-error "at most one each" }
  !$omp end parallel
end subroutine

subroutine calls(x, object)
  integer :: x, i
  integer(8) :: object
  !$omp declare variant(other) match(construct={parallel}) adjust_args(nothing: x) ! { dg-error "needs the 'dispatch' construct" }
  !$omp declare variant(other) match(construct={dispatch}) adjust_args(nothing: y) ! { dg-error "of a dummy argument" }
  !$omp declare variant(other) match(construct={dispatch}) append_args(interop(target)) ! { dg-message "needs procedures that this file declares" }
  !$omp declare target enter(calls) indirect device_type(host) ! { dg-error "device_type.any." }
  !$omp dispatch ! { dg-error "expected a call" }
  x = x + 1
  !$omp dispatch private(x) ! { dg-error "expected a clause of 'dispatch'" }
  call other(x)
  !$omp interop nowait ! { dg-error "expected an 'init', 'use' or 'destroy'" }
  !$omp interop init(object) ! { dg-error "'target' or 'targetsync'" }
  !$omp interop init(target: object) depend(in: x) ! { dg-error "needs an object with 'targetsync'" }
  !$omp split counts(1, 2) ! { dg-error "'omp_fill' as one of the counts" }
  do i = 1, 4
  end do
  !$omp fuse looprange(1, 2) ! { dg-error "a range within the loops" }
  do i = 1, 4
  end do
  !$omp end fuse
end subroutine
