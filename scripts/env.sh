# shellcheck shell=sh
# Source this (`. scripts/env.sh`) to make gcc, g++ and gfortran accept -fopenmp-lite, and to put
# the omp-lite-* commands on the PATH. Set OMP_LITE_BUILD first if you built with BUILD=dir.

# shellcheck disable=SC3028,SC2128 # BASH_SOURCE is only read where the shell sets it.
if [ -n "${BASH_SOURCE-}" ]; then
  omp_lite_script=$BASH_SOURCE
elif [ -n "${ZSH_VERSION-}" ]; then
  omp_lite_script=$0
else
  # dash does not tell a sourced file its name, but keeps the file open.
  read -r omp_lite_script _ </proc/self/stat
  omp_lite_script=$(readlink "/proc/$omp_lite_script"/fd/* | grep '/scripts/env\.sh$' | tail -n 1)
fi
omp_lite_build=$(realpath -m -- "${OMP_LITE_BUILD:-$omp_lite_script/../../build}")

[ -d "$omp_lite_build/specs" ] ||
  printf 'omp-lite: nothing is built in %s yet; run make\n' "$omp_lite_build" >&2

# GCC's driver looks for its specs under each folder of LIBRARY_PATH.
case :${LIBRARY_PATH-}: in
*:"$omp_lite_build/specs":*) ;;
*) export LIBRARY_PATH="$omp_lite_build/specs${LIBRARY_PATH:+:$LIBRARY_PATH}" ;;
esac
case :$PATH: in
*:"$omp_lite_build/bin":*) ;;
*) export PATH="$omp_lite_build/bin:$PATH" ;;
esac

unset omp_lite_script omp_lite_build
