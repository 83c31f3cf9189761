! A private deferred-length string has a private length.
! { dg-do run }
program deferred_length_strings
  use omp_lib
  implicit none
  character(len=:), allocatable :: text, unallocated
  integer :: i, me

  text = "abc"
  !$omp parallel num_threads(4) private(text, unallocated, me)
  me = omp_get_thread_num()
  if (len(text) /= 3 .or. allocated(unallocated)) error stop "private starts like the original"
  !$omp barrier
  text = repeat("x", me + 5); unallocated = repeat("y", me)
  !$omp barrier
  if (len(text) /= me + 5 .or. len(unallocated) /= me) error stop "private"
  !$omp end parallel
  if (len(text) /= 3 .or. text /= "abc") error stop "original after private"

  call extend(text)
  if (len(text) /= 3 .or. text /= "abc") error stop "original after firstprivate"

  !$omp parallel do num_threads(3) lastprivate(text)
  do i = 1, 6
    text = repeat("z", 10 - i)
  end do
  if (len(text) /= 4 .or. text /= "zzzz") error stop "lastprivate"

contains

  subroutine extend(dummy)
    character(len=:), allocatable :: dummy
    !$omp parallel num_threads(4) firstprivate(dummy)
    dummy = dummy // repeat("+", omp_get_thread_num())
    !$omp barrier
    if (len(dummy) /= 3 + omp_get_thread_num() .or. dummy(1:3) /= "abc") error stop "firstprivate"
    !$omp end parallel
  end subroutine
end program
