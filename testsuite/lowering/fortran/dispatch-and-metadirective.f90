! dispatch, interop and metadirective. The module stands in for a runtime with devices.
! { dg-do run }
! { dg-require-gcc 15 }
module pretended_device
  use iso_c_binding
  use omp_lib, only: omp_interop_kind
  implicit none
  integer :: alive = 0
  integer, target :: on_device = 7
contains
  type(c_ptr) function mapped(host, device) bind(c, name="omp_get_mapped_ptr")
    type(c_ptr), value :: host
    integer(c_int), value :: device
    mapped = merge(c_loc(on_device), host, device == 2)
  end function

  ! Each object that this makes is the number of its type.
  subroutine interop(device, made, objects, types, preferences, used, values, destroyed) &
      bind(c, name="GOMP_interop")
    integer(c_int), value :: device, made, used, destroyed
    type(c_ptr) :: objects(*), preferences(*), values(*)
    integer(c_int) :: types(*), i
    integer(omp_interop_kind), pointer :: object
    alive = alive + made - destroyed
    do i = 1, made
      call c_f_pointer(objects(i), object)
      object = types(i)
    end do
  end subroutine

  integer function load_on_device(address, object)
    type(c_ptr) :: address
    integer(omp_interop_kind) :: object
    integer, pointer :: cell
    call c_f_pointer(address, cell)
    load_on_device = 10 * cell + int(object)
  end function

  integer function load(address)
    type(c_ptr) :: address
    !$omp declare variant(load_on_device) match(construct={dispatch}) &
    !$omp& adjust_args(need_device_ptr: address) append_args(interop(targetsync))
    load = -1
  end function
end module

program dispatch_and_metadirective
  use pretended_device
  implicit none
  integer, target :: on_host = 3
  integer(omp_interop_kind) :: object
  type(c_ptr) :: address
  integer :: results(2), runs, i

  address = c_loc(on_host)
  do i = 1, 2
    !$omp dispatch device(2) novariants(i == 2)
    results(i) = load(address)
  end do
  if (any(results /= [72, -1]) .or. alive /= 0) error stop "dispatch"

  !$omp interop init(target: object)
  !$omp dispatch device(2) is_device_ptr(address) interop(object)
  i = load(address)
  if (i /= 31 .or. alive /= 1) error stop "interop"
  !$omp interop destroy(object)

  runs = 0
  do i = 1, 2
    !$omp begin metadirective when(user={condition(i == 1)}: parallel num_threads(3))
    !$omp atomic
    runs = runs + i
    !$omp end metadirective
  end do
  !$omp parallel num_threads(3) reduction(+: runs)
  !$omp metadirective when(construct={parallel}: do)
  do i = 1, 6
    runs = runs + 10
  end do
  !$omp end parallel
  if (runs /= 65 .or. alive /= 0) error stop "metadirective"
end program
