! A copy of a parameterised type has the original's lengths, and its own arrays and strings.
module buffers
  type buffer(n)
    integer, len :: n
    integer :: cells(n)
    character(n) :: text
  end type
end module

program type_parameters
  use buffers
  implicit none
  type(buffer(5)) :: b

  b%cells = 1
  b%text = 'first'
  !$omp parallel private(b) num_threads(2)
  if (b%n /= 5 .or. size(b%cells) /= 5) error stop "lengths"
  b%text = 'other'
  !$omp end parallel
  !$omp parallel firstprivate(b) num_threads(2)
  if (b%text /= 'first' .or. any(b%cells /= 1)) error stop "values"
  b%text = 'other'
  !$omp end parallel
  if (b%text /= 'first') error stop "original"
end program
