#!/bin/bash
# The tests of maps, on a plugin, where memory is pooled and transfers are gathered: as we compile
# them, and as stock GCC does.
# shellcheck source=mock.bash
. "$SOURCE/testsuite/devices/mock.bash"

maps=$SOURCE/testsuite/maps
for test in counts.c structures.c routines.c; do
  "$BUILD/bin/omp-lite-gcc" -fopenmp -fchecking "$maps/$test" empty-image.o -o ours
  ./ours
done
"$BUILD/bin/omp-lite-gfortran" -fopenmp -fchecking "$maps/descriptors.f90" empty-image.o -o ours
./ours

# The tests step around the faults of stock GCC 12. Other versions have others.
((GCC_MAJOR == 12)) || exit 0
"$GCC" -fopenmp -foffload=disable -DSTOCK "$maps/counts.c" empty-image.o -o counts
"$GCC" -fopenmp -foffload=disable -DSTOCK "$maps/structures.c" empty-image.o -o structures
"$GFORTRAN" -fopenmp -foffload=disable "$maps/descriptors.f90" empty-image.o -o descriptors
for test in counts structures descriptors; do
  OMP_DEFAULT_DEVICE=1 "$BUILD/bin/omp-lite-run" "./$test"
done
