#!/bin/bash
# Streams and events: what overlaps, what is kept in order, and who waits for it.
# shellcheck source=simulator.bash
. "$SOURCE/testsuite/cuda/simulator.bash"

lite gcc -O2 "$programs/nowait.c" -o native
lite gcc -O2 "$programs/interop.c" -o interop
lite gfortran -O2 "$programs/descriptors.f90" -o descriptors
stock -no-pie "$programs/nowait.c" -o stock

for program in native stock; do
  play $program waits waits_in_region independent two_devices routines endings
  has '^late is 1$' ./$program exits
done
play stock pipeline
play native through_host outlives always fresh_copy flood
play descriptors none
[[ $(kernel_streams) == 1 ]]

for scene in overlap threads_overlap; do
  play native $scene
  [[ $(kernel_streams) == 2 ]]
done
play native pipeline
(($(kernel_streams) <= 8))
logged 20 '^copy direction=HtoD.* bytes=80000 '
logged 20 '^copy direction=DtoH.* bytes=80000 '
logged 40 '^copy'

play interop properties preferences waiting diamond
logged 5 '^launch'
(($(kernel_streams) >= 2))

# The trace makes them ordinary tasks.
OMP_LITE_TRACE=map play native waits
