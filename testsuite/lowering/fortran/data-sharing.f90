! private, firstprivate and lastprivate on scalars, arrays, strings and derived types.
! { dg-do run }
program data_sharing
  use omp_lib
  implicit none
  type point
    integer :: x = 7
    real :: y(2) = 0
  end type
  integer :: scratch, array(-1:1), i, j, last, in_common
  character(len=5) :: text
  complex :: z
  type(point) :: p, fresh
  common /block/ in_common

  scratch = -1; array = [1, 2, 3]; text = "hello"; z = (1, 2); p%y = 4; in_common = 9; j = -1
  !$omp parallel num_threads(4) private(scratch, fresh) firstprivate(array, text, z, p, /block/)
  scratch = omp_get_thread_num()
  array = array + scratch; z = z + scratch; p%y(2) = p%y(2) + scratch
  in_common = in_common + scratch
  text(1:1) = achar(iachar("0") + scratch)
  ! The variable of a sequential loop is private too.
  do j = 1, scratch
  end do
  !$omp barrier
  if (scratch /= omp_get_thread_num() .or. j /= scratch + 1) error stop "private"
  if (any(array /= [1, 2, 3] + scratch) .or. lbound(array, 1) /= -1) error stop "array"
  if (nint(real(z) + p%y(2)) + in_common /= 14 + 3 * scratch) error stop "firstprivate"
  if (text /= achar(iachar("0") + scratch) // "ello") error stop "string"
  !$omp end parallel
  if (scratch /= -1 .or. array(1) /= 3 .or. text /= "hello" .or. in_common /= 9) error stop "original"

  !$omp parallel do num_threads(3) schedule(dynamic) lastprivate(i, last, array, text, fresh)
  do i = 10, 1, -2
    last = i; array = i; text = repeat("x", i / 2); fresh%x = i
  end do
  if (i /= 0 .or. last /= 2 .or. any(array /= 2) .or. text /= "x" .or. fresh%x /= 2) error stop "last"
end program
