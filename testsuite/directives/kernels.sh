#!/bin/bash
# Bare kernels and a team's memory on the host and on the checking device, and what stops them.
# shellcheck source=../lib/driver.sh
. "$SOURCE/testsuite/lib/driver.sh"
PATH=$BUILD/bin:$PATH
programs=$SOURCE/testsuite/gpu/programs

for file in bare.c bare.cpp team-memory.c; do
  driver=$([[ $file == *.c ]] && echo gcc || echo g++)
  "omp-lite-$driver" -fopenmp -O1 -fchecking -Wall -Werror -Wno-deprecated-openmp "$programs/$file" -o "${file/./-}"
  "./${file/./-}"
  OMP_LITE_DEVICE=check "./${file/./-}"
done
OMP_THREAD_LIMIT=1 ./bare-cpp

cat >wrong.c <<'END'
#include <ompx.h>

int main(int argc, char **argv) {
  char mistake = *argv[argc - 1];
  if (mistake == 'o')
    return ompx_ballot_sync(1, 1);
#pragma omp target teams ompx_bare num_teams(1) thread_limit(mistake == 's' ? 513 : 2, 2)
  if (mistake == 'd' && ompx_thread_id_x())
    ompx_sync_block_acq_rel();
  else
    ompx_shfl_down_sync_i(mistake == 'm' ? 1 : 15, 0, 1, mistake == 'w' ? 3 : 32);
}
END
omp-lite-gcc -fopenmp -std=c99 wrong.c -o wrong
./wrong none
refuses 'outside a bare kernel' ./wrong outside
refuses 'blocks of 513 x 2 x 1 threads, and can have 1024' ./wrong size
refuses '2 of its threads wait at a barrier, and 2 for other lanes' ./wrong deadlock
refuses 'lane 1 .* leaves it out' ./wrong mask
refuses 'width of a shuffle is 3' ./wrong width

cat >refused.c <<'END'
#include <omp.h>
void f(void) {
#pragma omp target teams CLAUSES
  {
    static int tile[4] VALUE;
#pragma omp allocate(tile) allocator(omp_pteam_mem_alloc)
    tile[0] = 1;
  }
}
END
standard=("$GCC" -fplugin=./omp.so -fopenmp -S refused.c -DVALUE=)
refuses "c:3:.*sorry.*ompx_bare" "${standard[@]}" -DCLAUSES='ompx_bare num_teams(1) thread_limit(1)'
refuses "c:3:.*sorry.*ompx_dyn_cgroup_mem" "${standard[@]}" -DCLAUSES='ompx_dyn_cgroup_mem(8)'
refuses "c:7:.*sorry.*without -fopenmp-lite" "${standard[@]}" -DCLAUSES=
refuses "c:7:.*sorry.*with an initial value" \
  omp-lite-gcc -fopenmp -S refused.c -DCLAUSES= -DVALUE='= {1}'

# A library whose regions libgomp runs.
omp-lite-gcc -fopenmp -fPIC -shared -Dmain=entry wrong.c -o libwrong.so
echo 'int entry(int, char **); int main(int c, char **v) { return entry(c, v); }' >caller.c
"$GCC" caller.c -Wl,--no-as-needed -lgomp -L. -lwrong -Wl,-rpath,"$PWD" \
  -Wl,-rpath-link,"$BUILD/lib" -o caller
refuses 'launched by another OpenMP runtime' ./caller none
