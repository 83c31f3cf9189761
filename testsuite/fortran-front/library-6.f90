! The routines of OpenMP 6.0 come with omp_lib.
! { dg-do run { target lite } }
program newest
  use iso_c_binding
  use omp_lib
  implicit none
  integer(omp_memspace_handle_kind) :: space
  integer(omp_mempartitioner_kind) :: partitioner
  integer(omp_allocator_handle_kind) :: allocator
  integer :: host
  type(c_ptr) :: memory
  external :: compute, release

  host = omp_get_initial_device()
  if (omp_is_free_agent() .or. omp_ancestor_is_free_agent(0)) error stop 1
  call omp_set_device_num_teams(5, host)
  if (omp_get_device_num_teams(host) /= 5 .or. omp_get_max_teams() /= 5) error stop 2
  space = omp_get_devices_memspace(1, [host], omp_default_mem_space)
  if (space == omp_null_mem_space .or. omp_get_memspace_num_resources(space) < 1) error stop 3
  if (omp_get_submemspace(space, 1, [0]) == omp_null_mem_space) error stop 4
  if (omp_get_memspace_pagesize(space) < 4096) error stop 5
  if (omp_get_device_allocator(host, omp_default_mem_space) == omp_null_allocator) error stop 6

  call omp_init_mempartitioner(partitioner, omp_dynamic_mempartition, compute, release)
  allocator = omp_init_allocator(omp_default_mem_space, 4, [ &
    omp_alloctrait(omp_atk_partition, omp_atv_partitioner), &
    omp_alloctrait(omp_atk_partitioner, loc(partitioner)), &
    omp_alloctrait(omp_atk_partitioner_arg, 42), omp_alloctrait(omp_atk_fallback, omp_atv_null_fb)])
  memory = omp_alloc(8192_c_size_t, allocator)
  if (.not. c_associated(memory)) error stop 7
  call omp_free(memory, allocator)
  call omp_destroy_allocator(allocator)
  call omp_destroy_mempartitioner(partitioner)
end program

subroutine compute(space, bytes, argument, partition)
  use iso_c_binding
  use omp_lib
  implicit none
  integer(omp_memspace_handle_kind) :: space
  integer(c_size_t), value :: bytes
  integer(omp_alloctrait_val_kind), value :: argument
  integer(omp_mempartition_kind) :: partition
  if (space /= omp_default_mem_space .or. argument /= 42) error stop 8
  call omp_init_mempartition(partition, 1_c_size_t, c_null_ptr)
  if (omp_mempartition_set_part(partition, 0_c_size_t, 0, bytes) /= 0) error stop 9
end subroutine

subroutine release(partition)
  use iso_c_binding
  use omp_lib
  implicit none
  integer(omp_mempartition_kind) :: partition
  if (c_associated(omp_mempartition_get_user_data(partition))) error stop 10
  call omp_destroy_mempartition(partition)
end subroutine
