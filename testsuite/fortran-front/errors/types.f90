! These are known only once the parser has given the operands their types.
! { dg-do compile }
! { dg-require-gcc 12 }
! { dg-require-gcc-before 14 }
subroutine types(argument)
  type t
    integer, pointer :: p(:)
  end type
  type outer
    type(t) :: inner
  end type
  !$omp declare mapper(t :: v) map(v%p)
  type(outer) :: o
  integer :: argument, x
  integer, allocatable :: a(:)
  !$omp allocate(argument) ! { dg-error "expected a local variable" }
  !$omp allocate(a) ! { dg-error "is a pointer or allocatable" }
  x = 0
  !$omp allocators allocate(1.5: a) ! { dg-error "expected an allocator of kind" }
  allocate(a(1))
  !$omp allocators allocate(align(x): a) ! { dg-error "constant power of two" }
  allocate(a(1))
  !$omp interop init(target: x) ! { dg-error "of kind 'omp_interop_kind'" }
  !$omp dispatch novariants(x) ! { dg-error "scalar LOGICAL" }
  call other
  !$omp target enter data map(to: o) ! { dg-message "cannot be applied to 'o'" }
end subroutine
