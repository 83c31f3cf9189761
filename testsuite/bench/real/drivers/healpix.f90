! What HEALPix's own Fortran runs in parallel: a map of the sky is reordered, degraded and filtered,
! and the distance to the holes in a mask is found.
program healpix
  use healpix_types, only: dp, i4b
  use mask_tools, only: dist2holes_nest
  use pix_tools, only: convert_ring2nest, medfiltmap
  use udgrade_nr, only: udgrade_nest
  implicit none
  integer(i4b), parameter :: fine = 1024, medium = 256, coarse = 128
  real(dp), allocatable :: sky(:), degraded(:), filtered(:), distance(:)
  integer(i4b), allocatable :: mask(:)
  integer(i4b) :: pixel

  allocate(sky(0:12 * fine**2 - 1))
  do pixel = 0, size(sky) - 1
    sky(pixel) = mod(pixel, 1009) + mod(pixel, 8191) / 8.0_dp
  end do
  call convert_ring2nest(fine, sky)

  allocate(degraded(0:12 * coarse**2 - 1), filtered(0:12 * coarse**2 - 1))
  call udgrade_nest(sky, fine, degraded, coarse)
  call medfiltmap(degraded, 0.02_dp, filtered, nest=1)
  print '(a, 2es24.15)', 'filtered', sum(degraded**2), sum(filtered**2)

  allocate(mask(0:12 * medium**2 - 1), distance(0:12 * medium**2 - 1))
  do pixel = 0, size(mask) - 1
    mask(pixel) = merge(0, 1, mod(pixel / 16, 97) == 0)
  end do
  call dist2holes_nest(medium, mask, distance)
  print '(a, es24.15)', 'distance', sum(distance)
end program
