! error at(execution) prints its message when reached; a fatal one ends the program.
! { dg-shouldfail "a fatal error directive" }
! { dg-output "low on fuel.*out of fuel" }
! { dg-do run }
! { dg-require-gcc 12 }
program error_at_execution
  character(len=20) :: text = "low on fuel"
  !$omp nothing
  !$omp error at(execution) severity(warning) message(trim(text))
  !$omp error at(execution) message("out of fuel")
end program
