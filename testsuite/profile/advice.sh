#!/bin/bash
# Each piece of advice is given where it applies, once, and not otherwise.
# shellcheck source=setup.bash
. "$SOURCE/testsuite/profile/setup.bash"
ms=1000000

# only_advice PATTERN
only_advice() {
  says "$1"
  [[ $(grep -cE '^(script.c:[0-9]|outside any construct): ' table) == 1 ]]
}

# repeat COUNT PERIOD COMMAND... gives the command a start time as its first argument.
repeat() {
  local i -
  set +x
  for ((i = 0; i < $1; i++)); do "$3" $((i * $2)) "${@:4}"; done
}

# inside END COMMAND... wraps events in a region that lasts from 0 to END.
inside() {
  region 0 1 "$1" "$1" >outer
  head -n 3 outer && "${@:2}" && tail -n 4 outer
}

play < <(region 0 1 $((100 * ms)) $((95 * ms)))
never_says 'script.c:1: |serial,'

play < <(region 0 1 $((100 * ms)) $((20 * ms)))
only_advice 'script.c:1: parallel The work is uneven: an even split would save 40.0 ms'

play < <(repeat 200 1000 region 1 100 100 850)
only_advice 'Regions here are shorter than their overhead: 100 ns of work in each 950 ns'

play < <(region 0 1 $((100 * ms)) 0 && region $((100 * ms)) 1 0 $((100 * ms)))
only_advice 'A different one is slowest each time'

play < <(region $((50 * ms)) 1 $((50 * ms)) $((50 * ms)))
only_advice '50% of the run is serial, .* 2.0 times as fast'

ONE_CPU=1 play < <(region 0 1 $((100 * ms)) $((100 * ms)))
only_advice '2 threads share 1 CPU'

play <<<$'0 0 parallel 1\n0 0 enter alone\n0 1000 end-parallel'
only_advice 'This region ran on one thread'

# construct START KIND SITE WORK0 WORK1
construct() {
  local end=$(($1 + ($4 > $5 ? $4 : $5) + 300))
  local finish=("end-work $2 $3" 'wait workshare')
  printf '%s\n' {0,1}" $1 work $2 $3" "${finish[@]/#/0 $(($1 + $4)) }" \
    "${finish[@]/#/1 $(($1 + $5)) }" {0,1}" $end resume"
}
play < <(inside $((101 * ms)) construct 0 static 3 $((100 * ms)) 0)
only_advice 'script.c:1: parallel loop The work is uneven.* Try schedule\(dynamic\)'
play < <(inside $((101 * ms)) construct 0 dynamic 1 $((100 * ms)) 0)
only_advice 'script.c:1: parallel loop The work is uneven.* Use smaller chunks'
play < <(inside $((201 * ms)) construct 0 static 3 $((100 * ms)) 0)
only_advice 'script.c:3: loop The work is uneven'
play < <(inside $((101 * ms)) construct 0 single 2 $((100 * ms)) 0)
only_advice 'script.c:2: single The other threads wait'
play < <(inside 80000 repeat 200 400 construct static 3 100 100)
only_advice 'only 100 ns of work between barriers'

play < <(inside 1000 printf '%s\n' '0 0 acquire 2' '0 0 acquired' '1 0 acquire 2' '1 900 acquired')
only_advice 'script.c:2: critical Threads spend 45% of their time queuing'

task() {
  printf '%s\n' "0 $1 task 2" "0 $(($1 + $2)) end-task"
}
play < <(inside 200000 repeat 2000 100 task 80)
only_advice 'script.c:2: task Tasks here last at most 80 ns'
play < <(region 0 1 1000 0 | sed '3a 0 0 task 2\n0 1000 end-task')
only_advice 'Threads have no task to run for 50% of the time'
