! The allocate and allocators directives. A leak would soon drain the pool, and that aborts.
! { dg-do run }
! { dg-require-gcc 14 }
! { dg-additional-options "-fopenmp-allocators" }
program allocate_directives
  use omp_lib
  implicit none
  integer(omp_allocator_handle_kind) :: paged
  integer, allocatable :: heap(:)
  integer :: round

  paged = omp_init_allocator(omp_default_mem_space, 3, [omp_alloctrait(omp_atk_alignment, 4096), &
      omp_alloctrait(omp_atk_pool_size, 65536), omp_alloctrait(omp_atk_fallback, omp_atv_abort_fb)])
  do round = 2, 60
    call locals(round, paged)
    !$omp allocators allocate(paged: heap)
    allocate (heap(round))
    if (mod(loc(heap), 4096) /= 0) error stop "allocators"
    deallocate (heap)
  end do
contains
  subroutine locals(n, allocator)
    integer :: n, scalar, automatic(n), fixed(3)
    integer(omp_allocator_handle_kind) :: allocator
    character(len=n) :: text
    !$omp allocate(scalar, automatic, text) allocator(allocator)
    !$omp allocate(fixed) align(1024)
    if (any(mod([loc(scalar), loc(automatic), loc(text)], 4096) /= 0)) error stop "allocator"
    if (mod(loc(fixed), 1024) /= 0) error stop "align"
    if (mod(n, 2) == 1) return
    scalar = 5; text = "a"
    !$omp parallel num_threads(2) firstprivate(scalar)
    scalar = scalar + omp_get_thread_num()
    automatic(n - omp_get_thread_num()) = scalar
    !$omp end parallel
    if (scalar /= 5 .or. any(automatic(n - 1:) /= [6, 5])) error stop "sharing"
  end subroutine
end program
