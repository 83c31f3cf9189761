#!/bin/bash
# Debian's own binaries give the same bytes on our runtime as on libgomp, and really use threads.
# Unsupported unless the packages below are installed, and the compiler can link their libraries.
set -euxo pipefail

packages=(par2 sox imagemagick libfftw3-dev libopenblas-openmp-dev python3-threadpoolctl)
dpkg -s "${packages[@]}" >/dev/null || exit 77
[[ $("$GCC" -print-file-name=libfftw3.so) == /* ]] || exit 77
export OMP_NUM_THREADS=8
run=$BUILD/bin/omp-lite-run

# same NAME COMMAND... compares what the command prints on the two runtimes.
same() {
  "${@:2}" >"$1.stock"
  OMP_DISPLAY_ENV=verbose OMP_DISPLAY_AFFINITY=true OMP_AFFINITY_FORMAT='thread %n' \
    "$run" "${@:2}" >"$1.ours" 2>"$1.errors"
  grep -q OMP_LITE_ABI "$1.errors"
  grep -q '^thread 1$' "$1.errors"
  [[ -s $1.ours ]]
  cmp "$1.stock" "$1.ours"
}

seq 600000 >numbers
same par2 sh -c 'rm -f ./*.par2; par2 create -qq -t8 -r20 numbers >&2 && cat ./*.par2'
cp numbers original
printf damage | dd of=numbers bs=1 seek=99999 conv=notrunc
"$run" par2 repair -qq -t8 numbers.par2
cmp numbers original

sox -R -n -c 4 -r 48000 sound.wav synth 5 sine 200-4000 pinknoise square 300 triangle 50 gain -12
same sox sox -R --multi-threaded sound.wav -t raw - highpass 100 rate -v 44100 bass 3

convert -seed 1 -size 600x600 plasma: picture.ppm
same imagemagick convert picture.ppm -resize 400% -blur 0x2 -rotate 17 ppm:-

transforms=$SOURCE/testsuite/runtime/programs/transforms.c
blas=/usr/lib/$("$GCC" -print-multiarch)/openblas-openmp
"$GCC" -fopenmp -DFFTW "$transforms" -lfftw3_omp -lfftw3 -o fftw
"$GCC" -fopenmp "$transforms" -L"$blas" "-Wl,-rpath,$blas" -lopenblas -o openblas
same fftw ./fftw
same openblas ./openblas

"$run" /usr/bin/python3 - <<'END'
import ctypes
from threadpoolctl import threadpool_info, threadpool_limits

runtime = ctypes.CDLL("libgomp.so.1")
[found] = threadpool_info()
assert "libgomp-lite" in found["filepath"] and found["num_threads"] == 8, found
with threadpool_limits(limits=3, user_api="openmp"):
    assert runtime.omp_get_max_threads() == 3
assert runtime.omp_get_max_threads() == 8
END
