#!/bin/bash
# Free-agent threads.
# shellcheck source=../lib/driver.sh
. "$SOURCE/testsuite/lib/driver.sh"

program=$SOURCE/testsuite/routines/free-agents.c
"$BUILD/bin/omp-lite-gcc" -fopenmp -O1 -Wall -Wextra -Werror "$program" -lm -pthread
export OMP_NUM_THREADS=4
OMP_WAIT_POLICY=passive OMP_CANCELLATION=true OMP_MAX_TASK_PRIORITY=1 ./a.out
has '^finished$' ./a.out lifetimes
./a.out pthread_exit
status=0 && ./a.out failure || status=$?
[[ $status == 3 ]]

has '^then 4$' env OMP_THREAD_LIMIT=4 ./a.out limits 3 1
has '^then 4$' env OMP_THREAD_LIMIT=4 OMP_THREADS_RESERVE=3 ./a.out limits 1 3
has '^then 3$' env OMP_THREAD_LIMIT=5 OMP_NUM_THREADS=1 \
  'OMP_THREADS_RESERVE=structured(3),free_agent(2)' ./a.out limits 2 3
has '^then 8$' env OMP_NUM_THREADS=1 ./a.out limits 0 8
has '^then 8$' env OMP_THREADS_RESERVE=structured ./a.out limits 0 8
cpu=$(sed -En 's/^Cpus_allowed_list:\s*([0-9]+).*/\1/p' /proc/self/status)
OMP_NUM_THREADS=2 OMP_PLACES="{$cpu},{$cpu}" OMP_PROC_BIND=close ./a.out places

"$BUILD/bin/omp-lite-gcc" -fopenmp -c "$SOURCE/testsuite/directives/threadset.c"
"$GCC" -fopenmp threadset.o -o stock
lacks 'libgomp-lite' ldd stock
./stock
