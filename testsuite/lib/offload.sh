# shellcheck shell=bash
# For the scripts in offload/. They are unsupported without GCC's offload compiler, either installed
# or unpacked in the build folder by testsuite/gpu/unpack-offload.
# shellcheck source=driver.sh
. "$SOURCE/testsuite/lib/driver.sh"

unpacked=$BUILD/offload/usr
own_folder=$unpacked/lib/gcc/$("$GCC" -dumpmachine)/$GCC_MAJOR/
offload=(-foffload=nvptx-none)
if ((GCC_MAJOR < 12)) || ! "$GCC" -v 2>&1 | grep '^OFFLOAD_TARGET_NAMES=.*nvptx'; then
  exit 77
elif [[ $("$GCC" -print-prog-name=accel/nvptx-none/mkoffload) == /* ]]; then
  found=()
elif [[ -x $own_folder/accel/nvptx-none/mkoffload ]]; then
  found=(-B"$own_folder" -B"$unpacked/bin/")
else
  exit 77
fi
offload+=("${found[@]}")

cp "$SOURCE"/testsuite/offload/programs/* .
# A test says when it wants a device, and that is never the machine's own GPU.
export OMP_TARGET_OFFLOAD=disabled

# lite DRIVER ARGUMENT... runs a wrapper, with offloading.
lite() {
  "$BUILD/bin/omp-lite-$1" -fopenmp -fchecking "${offload[@]}" "${@:2}"
}

# standard DRIVER ARGUMENT... compiles for stock libgomp, and tells it what our link would choose.
standard() {
  local -A drivers=([gcc]=$GCC [g++]=$GXX [gfortran]=$GFORTRAN)
  "${drivers[$1]}" -fplugin=./omp.so -fopenmp -fchecking -no-pie "${offload[@]}" "${@:2}"
}

driver_for() {
  case $1 in
  *.c) echo gcc ;;
  *.cpp) echo g++ ;;
  *.f90) echo gfortran ;;
  esac
}

# A native image is one string of PTX. One in libgomp's form has the program's own code first.
ptx_of() {
  LC_ALL=C grep -aoz -m 1 '// Linked by omp-lite.*' "$1" | tr -d '\0'
}

libgomp_ptx_of() {
  LC_ALL=C grep -aoz -m 1 '// BEGIN PREAMBLE.*' "$1" | tr -d '\0'
}

# CUDA's tools are optional.
has_image() {
  ptx_of "$1" >own.ptx
  grep '^\.visible \.entry .*_omp_fn' own.ptx
  ! command -v ptxas || ptxas -arch=sm_80 -O0 own.ptx
}

has_libgomp_image() {
  libgomp_ptx_of "$1" >own.ptx
  grep '^\.visible \.entry .*_omp_fn' own.ptx
  ! command -v ptxas || ptxas -arch=sm_80 -c -O0 own.ptx
}

# simulated COMMAND... runs it with every region on the simulator. An installed copy has none.
simulated() {
  [[ -f $BUILD/gpu-simulator/libcuda.so.1 ]] || return 0
  LD_LIBRARY_PATH=$BUILD/gpu-simulator:$unpacked/lib/$("$GCC" -dumpmachine):${LD_LIBRARY_PATH-} \
    OMP_TARGET_OFFLOAD=mandatory "$@"
}

# explains PATTERN FILE COMMAND... builds the file. After each comment "expect: TEXT", the
# directive's notes that match the pattern must have that text.
explains() {
  local line expected
  "${@:3}" "$2" -lm -fplugin-arg-omp-explain -fdiagnostics-plain-output 2>notes
  while IFS=: read -r line _ expected; do
    grep -E ":$((line + 1)):.*$1" notes | grep -F "$expected"
  done < <(grep -n 'expect: ' "$2")
}
