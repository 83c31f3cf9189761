#!/bin/bash
# The device's process does not show: output, endings, fork, and nothing left behind.
# shellcheck source=../lib/check-device.sh
. "$SOURCE/testsuite/lib/check-device.sh"

ulimit -c 0
order='host 0, device 0, host 1, device 1, end'

device_has_gone() {
  [[ ! -e /proc/$(head -n 1 out) ]]
}

for link in -static -pie; do
  compile lite process.c "$link" -o program
  rm -f starts
  prints "$order" ./program print
  [[ $(<starts) == started ]]
  prints "$order" ./program child
  ends 7 ./program exit
  grep goodbye out
  device_has_gone
done
[[ $(./program print) == "$order" ]]

ends 0 ./program return
device_has_gone
ends 134 ./program abort
device_has_gone
ends 136 ./program fpe
ends 1 ./program overflow
grep 'process.c:[0-9]*: a thread of the target region overflowed its stack' err
ends 1 ./program die
grep "process.c:[0-9]*: the checking device's process ended" err
# The device holds the pipe open for as long as it lives.
[[ $(./program kill 2>&1 | cat) != *goodbye* ]]

for link in -pie -static-libgfortran -static; do
  compile lite output.f90 "$link" -o program
  ends 3 ./program
  [[ $(tr '\n' , <out) == 'host 1,device 1,host 2,device 2,42,' && $(<err) == 'STOP 3' ]]
done
