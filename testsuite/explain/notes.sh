# shellcheck shell=bash
# What the notes say, and in what order.
# shellcheck source=../lib/driver.sh
. "$SOURCE/testsuite/lib/driver.sh"
cp "$SOURCE"/testsuite/explain/programs/* .

# explains DRIVER FILE checks that lines of the notes start with those on standard input, in order.
# It leaves the line numbers in `notes`, and takes out the reasons that are only the usual one.
explains() {
  "$BUILD/bin/omp-lite-$1" -fopenmp -fchecking -O2 -S -fplugin-arg-omp-explain \
    -fdiagnostics-plain-output "$2" 2>&1 | sed -n "s/^$2:\([0-9]*\):[0-9]*: note: */\1 /p" |
    sed "s/(implicit: 'parallel' shares what no clause names)/(implicit)/" | tee notes
  awk 'NR == FNR { wanted[++count] = $0; next }
       found < count && index($0, wanted[found + 1]) == 1 { found++ }
       END { if (found < count) print "missing: " wanted[found + 1]; exit found < count }' - notes
  # No name is the compiler's.
  if grep -E "^[0-9]+ '([^']*[. ]|_)[^']*'(,| is)" notes; then false; fi
}

explains gcc sharing.c <<'END'
9 'parallel for simd' in 'combined'
9 'n' is shared (implicit); passed by value
9 'a' is shared (implicit); passed by value, still restrict
9 'global' is shared (implicit); not passed, as it has a fixed address
9 'step' is linear (written: it is in a 'linear' clause)
9 and shared on 'parallel' (propagated from 'linear')
9 'i' is lastprivate (predetermined: it is the index of a vector loop
9 schedule: static, one block for each thread
21 'parallel' in 'tasks'
21 'table' is shared (implicit: the directive has 'default(shared)'); passed by address
21 'own' is threadprivate (predetermined
21 'mine' is private (predetermined: it is declared inside)
21 'calls' is shared (predetermined: it is static
26 'task' in 'tasks'
26 'table' is shared (implicit: the whole team shares it); passed by address
26 'mine' is firstprivate (implicit: a task copies what its whole team does not share); passed by value
32 'parallel for' in 'scale'
32 'factor' is shared (implicit); replaced by the constant 3
32 schedule: dynamic
40 'target teams distribute parallel for' in 'offloaded'
40 'a' is mapped(to) (written: it is in a 'map' clause)
40 'n' is firstprivate (implicit: a target region copies a scalar
40 'table' is mapped(tofrom) (implicit
40 schedule: static among the teams
43 'parallel master taskloop' in 'offloaded'
43 schedule: tasks, of the size that 'grainsize' gives
END
grep "^9 'sum' is reduction(+) (written" notes
grep '^9 optimised: ' notes

explains g++ classes.cpp <<'END'
5 'parallel for' in 'Series<float>::add'
5 'parallel for' in 'Series<int>::add'
5 'offset', a member, is firstprivate (written
5 'total', a member, is shared (implicit: all reach it through the same 'this')
5 'term' is private (predetermined
9 'parallel' in 'Series<float>::add
9 'scale', captured by copy, is shared
9 'extra', captured by reference, is shared
END

explains gfortran procedures.f90 <<'END'
9 'parallel do' in 'energy'
9 'j' is private (predetermined: it is the index of a loop in the construct)
9 'mass', a dummy argument, is shared (implicit); passed by address
9 'height', a dummy argument, is shared (predetermined: it is an array of assumed size)
9 'gravity', of module model, is shared (implicit); not passed
9 'drag', in common block /air/, is shared
9 'i' is private (predetermined
END
grep "^9 'energy', the function's result, is reduction(+) (written" notes

echo '#include <sharing.c>' >system.c
lacks note "$BUILD/bin/omp-lite-gcc" -fopenmp -S -fplugin-arg-omp-explain -isystem . system.c
has 'nothing to explain' "$BUILD/bin/omp-lite-gcc" -fopenmp -fplugin-arg-omp-explain -fsyntax-only \
  sharing.c
