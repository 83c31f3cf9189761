#!/bin/bash
# The hybrid example under Open MPI, on this machine's shared memory alone.
# shellcheck source=../lib/driver.sh
. "$SOURCE/testsuite/lib/driver.sh"

unset OMP_NUM_THREADS
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 HWLOC_COMPONENTS=-gl
mpirun=(mpirun.openmpi --mca plm isolated --mca oob_tcp_if_include lo --mca pml ob1
  --mca btl 'self,vader' --mca btl_vader_single_copy_mechanism none --oversubscribe)

# A compiler with a sysroot of its own, such as conda's, cannot link the system's MPI.
echo 'int main(void) { return 0; }' >empty.c
OMPI_CC=$GCC mpicc.openmpi empty.c -Wl,-u,MPI_Init || exit 77

OMPI_CC=omp-lite-gcc PATH=$BUILD/bin:$PATH mpicc.openmpi -fopenmp -O2 -Wall -Wextra -Werror \
  "$SOURCE/docs/examples/hybrid.c" -o hybrid
has 'libgomp-lite' ldd hybrid
lacks 'libgomp\.so' ldd hybrid

# The same ring, with neither MPI nor OpenMP.
checksum=$(awk 'BEGIN {
  n = 5040
  for (i = 0; i < n; i++) now[i] = i * i % 1009 * 1000
  for (step = 0; step < 50; step++) {
    for (i = 0; i < n; i++) new[i] = int((now[(i + n - 1) % n] + 2 * now[i] + now[(i + 1) % n]) / 4)
    for (i = 0; i < n; i++) now[i] = new[i]
  }
  for (i = 0; i < n; i++) sum += now[i] * (i + 1)
  printf "checksum %.0f,", sum
}')

# Each rank says which CPUs it was given before the runtime is loaded.
cat >rank <<'END'
#!/bin/bash
cpus=$(sed -n 's/^Cpus_allowed_list:\s*//p' /proc/self/status | tr , '\n' |
  while IFS=- read -r low high; do seq "$low" "${high:-$low}"; done)
echo "rank $OMPI_COMM_WORLD_RANK has ${OMP_NUM_THREADS:-$(wc -l <<<"$cpus")} threads, on CPUs" $cpus \
  >given.$OMPI_COMM_WORLD_RANK
exec ./hybrid
END
chmod +x rank

# check RANKS BINDING [VARIABLE=VALUE]...
check() {
  rm -f given.*
  has "^$checksum" env "${@:3}" "${mpirun[@]}" -n "$1" --bind-to "$2" ./rank
  diff <(grep '^rank' output | sort) <(cat given.*)
}

check 2 hwthread:overload-allowed
check 2 hwthread:overload-allowed OMP_NUM_THREADS=3 OMP_PROC_BIND=spread OMP_PLACES=cores
check 3 none OMP_NUM_THREADS=2
