! Deferred-length strings, and arrays of them, move by their present length.
! { dg-require-gcc 12 }
! { dg-set-target-env-var OMP_LITE_DEVICE check }
program strings
  implicit none
  character(len=:), allocatable :: words(:), text
  logical :: ok(4)
  words = [character(len=4) :: 'one', 'two', 'four']
  text = 'hello'
  !$omp target firstprivate(words, text) map(ok)
  ok(1) = len(words) == 4 .and. words(3) == 'four' .and. text == 'hello'
  !$omp end target
  !$omp target map(ok)
  ok(2) = len(words) == 4 .and. words(3) == 'four' .and. text == 'hello'
  !$omp end target
  !$omp target data map(words, text)
  words(3) = 'five'
  text(5:5) = '!'
  !$omp target update to(words, text)
  !$omp target map(ok)
  ok(3) = words(3) == 'five' .and. text == 'hell!'
  words(3)(1:1) = 'h'
  !$omp end target
  !$omp end target data
  if (words(3) /= 'hive') stop 1
  call through_dummies(words, text)
  if (.not. all(ok)) stop 2
contains
  subroutine through_dummies(many, one)
    character(len=:), allocatable :: many(:), one
    logical :: same
    !$omp target map(to: many, one) map(from: same)
    same = many(3) == 'hive' .and. one == 'hell!'
    !$omp end target
    ok(4) = same
  end subroutine
end program
