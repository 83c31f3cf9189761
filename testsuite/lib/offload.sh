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
# Where there is a GPU, testsuite/gpu/ runs programs on it.
export OMP_TARGET_OFFLOAD=disabled

# lite DRIVER ARGUMENT... runs a wrapper, with offloading.
lite() {
  "$BUILD/bin/omp-lite-$1" -fopenmp -fchecking "${offload[@]}" "${@:2}"
}

# An image has a string of PTX for the program's own code, then one for each member of a library.
ptx_modules() {
  LC_ALL=C grep -aoz '// BEGIN PREAMBLE.*' "$@"
}

ptx_of() {
  ptx_modules -m 1 "$1" | tr -d '\0'
}

# CUDA's tools are optional.
has_image() {
  ptx_of "$1" >own.ptx
  grep '^\.visible \.entry .*_omp_fn' own.ptx
  lacks 'omp_lite_' cat own.ptx
  ! command -v ptxas || ptxas -arch=sm_80 -c -O0 own.ptx
}
