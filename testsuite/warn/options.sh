# shellcheck shell=bash
# The ways to turn the warnings on and off.
# shellcheck source=../lib/driver.sh
. "$SOURCE/testsuite/lib/driver.sh"

cat >two.h <<'END'
int two(int n, int *a) {
  int sum = 0;
#pragma omp parallel for // DIRECTIVE
  for (int i = 1; i < n; i++) {
    // ABOVE
    sum += i; // BESIDE
    a[i] = a[i - 1];
  }
  return sum;
}
END
cp two.h two.c
compile=("$BUILD/bin/omp-lite-gcc" -fopenmp -fchecking -S -fdiagnostics-plain-output)
own=-fplugin-arg-omp

# warns EXPECTED ARGUMENTS... checks which of the warnings are given.
warns() {
  "${compile[@]}" "${@:2}" 2>messages
  [[ $(sed -n 's/.*warning: .*\[-fplugin-arg-omp-W\(.*\)\]$/\1/p' messages | xargs) == "$1" ]]
}

both='shared-write loop-dependence'
warns '' two.c
warns "$both" two.c -Wall
grep "note: .*'omp-lite: no-shared-write'.*'-fplugin-arg-omp-Wno-shared-write'" messages
warns '' two.c -Wall -w
warns '' two.c -Wall -Wno-all
warns '' two.c -Wall $own-Wno-all
warns loop-dependence two.c -Wall $own-Wno-shared-write
warns shared-write two.c $own-Wshared-write
refuses 'error: data race' "${compile[@]}" two.c -Wall -Werror
refuses 'error: loop-carried.*Werror=loop-dependence' "${compile[@]}" two.c $own-Werror=loop-dependence

for place in DIRECTIVE ABOVE BESIDE; do
  sed "s/$place/OMP-lite:  no-shared-write, as it is only a guess/; s/\$/\r/" two.h >quiet.c
  warns loop-dependence quiet.c -Wall
done
sed 's/DIRECTIVE/omp-lite: no-loop-dependence no-shared-write/' two.h >quiet.c
warns '' quiet.c -Wall

echo '#include <two.h>' >system.c
warns '' system.c -Wall -isystem . $own-Werror=all
warns "$both" system.c -Wall -isystem . -Wsystem-headers
# With no text to edit there is still a warning.
warns "$both" -Wall -x c - <two.c

refuses "no option '$own-Wno-shared-wirte'; did you mean '$own-Wno-shared-write'" \
  "${compile[@]}" two.c $own-Wno-shared-wirte
refuses "no option '$own-xyzzy'; '$own-help' lists them" "${compile[@]}" two.c $own-xyzzy
has 'Wpartial-barrier +a barrier' "${compile[@]}" two.c $own-help
