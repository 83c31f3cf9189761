#!/bin/bash
# Kernels and transfers: their rows, their track, and data that is moved again unchanged.
# shellcheck source=setup.bash
. "$SOURCE/testsuite/profile/setup.bash"
ms=1000000

play < <(offload 0 && offload $((20 * ms)))
diff - <(sed -n '3p;5,10p' table) <<END
40.0 ms, 1 thread
 Time Calls Imbalance Waiting Tasks Copied Construct Where
 20.0 ms 2 2.00 MB copy to device script.c:2 in site2
 12.0 ms 2 2.00 MB copy to host script.c:2 in site2
 6.00 ms 2 device kernel script.c:2 in site2
 2.00 ms 2 mapping script.c:2 in site2
 0 ns serial outside any construct
END
first_advice '^script.c:2: copy to host, could save 12.0 ms .* 2.00 MB of the 2.00 MB .* map\(to:\)'
says 'copy to device, could save 10.0 ms .* 1.00 MB of the 2.00 MB .* Keep it on the device'
diff - <(jq -r '.traceEvents | (.[] | select(.args.name == "device 0").tid) as $track
  | .[] | select(.ph == "X" and .tid == $track and .ts < 20000) | "\(.ts) \(.dur) \(.name)"' \
  p/trace.json) <<END
1000 10000 copy to device script.c:2
11000 3000 device kernel script.c:2
14000 6000 copy to host script.c:2
END

# A thread that waits for a device is not idle.
play < <(region 0 1 $((20 * ms)) 0 >outer
  head -n 3 outer && sed -n 5p outer && offload 0 'change 0' && sed -n '4p;6,$p' outer)
no_advice

# One byte is a change, wherever it is.
play < <(offload 0 'change 12345' && offload $((20 * ms)) 'change 999999')
only_advice 'copy to device, .* 1.00 MB of the 2.00 MB'
play < <(offload 0 'change 0' && echo '0 20000000 change 54321' && offload $((20 * ms)) 'change 777')
no_advice

at() {
  line_of offload.c "// $1"
}
for compiler in omp-lite-gcc "$GCC"; do
  "$compiler" -fopenmp -foffload=disable -fno-builtin-omp_get_initial_device -g -O2 \
    "$programs/offload.c" -o offload
  OMP_LITE_DEVICE=check profile ./offload
  has_row 5 'device kernel' offload.c
  has_row '1 .*800 kB' 'copy to device' "$(at routine) in main"
  grep -F '"name":"device 0"' p/timeline.html
  # On the host, nothing is copied.
  profile ./offload
  never_says 'Copied|kernel offload'
done
