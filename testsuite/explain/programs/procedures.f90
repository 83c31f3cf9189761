module model
  real :: gravity
contains
  real function energy(mass, height, n)
    real :: mass(:), height(*), drag
    integer :: n, i, j
    common /air/ drag
    energy = 0
    !$omp parallel do &
    !$omp reduction(+:energy)
    do i = 1, n, 2
      do j = 1, 3
        energy = energy + mass(i) * height(j) * gravity - drag
      end do
    end do
  end function
end module
