#!/bin/bash
# What Clang's extensions for kernels become in the PTX, and in an image in libgomp's form.
# shellcheck source=../lib/offload.sh
. "$SOURCE/testsuite/lib/offload.sh"

cat >other.c <<'END'
#include <ompx.h>
int words[64];
#pragma omp declare target(words)
#pragma omp allocate(words) allocator(omp_pteam_mem_alloc)

#pragma omp declare target
void put(int value) {
  words[ompx_thread_id_x()] = value;
}
#pragma omp end declare target
END
cat >bare.c <<'END'
#include <ompx.h>
extern int words[64];
#pragma omp declare target(words)
#pragma omp allocate(words) allocator(omp_pteam_mem_alloc)
void put(int value);

int main(void) {
  int got[2] = {0};
#pragma omp target teams ompx_bare num_teams(2) thread_limit(64) \
    ompx_attribute(__attribute__((launch_bounds(64, 3))))
  {
    put(ompx_block_id_x() + ompx_thread_id_x());
    ompx_sync_block_acq_rel();
    if (ompx_thread_id_x() == 0)
      got[ompx_block_id_x()] = words[63];
  }
  return got[0] != 63 || got[1] != 64;
}
END

# Both files have the one array, and the kernel has nothing of a team's state.
lite gcc -O2 bare.c other.c -o bare
has_image bare
[[ $(grep -c '^\.shared .* omp_lite_shared_words_\[' own.ptx) == 1 ]]
grep -x '.maxntid 64' own.ptx
grep -x '.minnctapersm 3' own.ptx
lacks 'call.*omp_lite_gpu_(start_bare|ask_team)' cat own.ptx
simulated ./bare
./bare

cat >pool.c <<'END'
#include <omp.h>

int main(void) {
  int wrong = 0;
#pragma omp target map(wrong)
  for (int round = 0; round < 100; round++) {
    char *first = omp_alloc(4000, omp_pteam_mem_alloc), *second = omp_alloc(4000, omp_cgroup_mem_alloc);
    wrong |= second - first != 4096; // Only the pool has them side by side.
    omp_free(first, omp_null_allocator);
    omp_free(second, omp_null_allocator);
  }
  return wrong;
}
END
lite gcc -O2 pool.c -o pool
simulated ./pool

# GCC's library for the device has a team's variables, but no bare kernels.
old=(-foffload-options="-misa=sm_53 -Wa,--no-verify")
cat >team.c <<'END'
#include <ompx.h>

int main(void) {
  int got[3] = {0};
#pragma omp target teams num_teams(3) thread_limit(2)
#pragma omp parallel num_threads(2)
  {
    static int words[2];
#pragma omp allocate(words) allocator(omp_pteam_mem_alloc)
    words[ompx_thread_id_x()] = ompx_block_id_x() + 1;
    ompx_sync_block_acq_rel();
    if (ompx_thread_id_x() == 0)
      got[ompx_block_id_x()] = words[1];
  }
  return got[0] != 1 || got[1] != 2 || got[2] != 3;
}
END
has 'whole warp' lite gcc -O2 team.c "${old[@]}" -o team
simulated ./team
has 'whole warp' lite gcc -O0 bare.c other.c "${old[@]}" -o old
[[ ! -f $BUILD/gpu-simulator/libcuda.so.1 ]] || refuses 'ompx_bare needs native' simulated ./old

lite gcc -O2 -fPIC -shared -Dmain=entry bare.c other.c -o libbare.so
has_libgomp_image libbare.so
echo 'int entry(void); int main(void) { return entry(); }' >entry.c
"$GCC" entry.c -L. -lbare -Wl,-rpath,"$PWD" -o entry
simulated ./entry
