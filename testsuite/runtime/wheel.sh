#!/bin/bash
# A Python wheel brings its own libgomp, under another name and found through an RPATH.
set -euxo pipefail

programs=$SOURCE/testsuite/runtime/programs

# The new name is as long as the old, so that the copy needs no more than this change.
mkdir wheel.libs
bundled=wheel.libs/libgomp-a3.1
LC_ALL=C sed 's/libgomp\.so\.1/libgomp-a3.1/' "$("$GCC" -print-file-name=libgomp.so)" >$bundled
"$GCC" -fPIC -fopenmp -c "$programs/wheel.c"
"$GCC" -shared wheel.o $bundled "-Wl,--disable-new-dtags,-rpath,$PWD/wheel.libs" -o wheel.so
"$GCC" "$programs/host.c" -o host
[[ $(./host ./wheel.so) == *"$bundled" ]]

run() {
  "$BUILD/bin/omp-lite-run" --preload ./host ./wheel.so
}
ours=$(run)
[[ $ours == *" threads on $BUILD/lib/"* ]]

# The bundled copy binds the main thread as it loads, which must not shrink our team.
[[ $(OMP_PROC_BIND=true run) == "$ours" ]]

# Nor must two copies, under names that say nothing, loaded before or after our runtime.
for name in libfirst.so.1 libother.so.1; do
  LC_ALL=C sed "s/libgomp\.so\.1/${name/lib/li}/" "$("$GCC" -print-file-name=libgomp.so)" >$name
done
"$BUILD/bin/omp-lite-gcc" -fopenmp -fchecking "$programs/after-libraries.c" -o after
"$GCC" -fopenmp "$programs/after-libraries.c" -o plain
team=$(./after)
for binding in OMP_PROC_BIND=true OMP_PLACES=threads; do
  [[ $(env $binding ./after ./libfirst.so.1 ./libother.so.1) == "$team" ]]
  [[ $(env $binding LD_PRELOAD="$BUILD/lib/libgomp-lite.so.1 ./libfirst.so.1" ./plain) == "$team" ]]
done
