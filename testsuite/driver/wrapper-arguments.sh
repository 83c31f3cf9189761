#!/bin/bash
# The wrappers pass on arguments, input and status unchanged.
# shellcheck source=../lib/driver.sh
. "$SOURCE/testsuite/lib/driver.sh"

wrapper=$BUILD/bin/omp-lite-gcc

cp team.c "it's a \"team\".c"
"$wrapper" -fopenmp "it's a \"team\".c" -o 'a * b'
is_lite 'a * b'

# shellcheck disable=SC2016 # Nothing may expand it.
text='"two  spaces, $HOME, `id`, -fopenmp"'
[[ $(echo TEXT | "$wrapper" -fopenmp "-DTEXT=$text" -E -P -) == "$text" ]]

echo '-fopenmp' >on
echo '@on "-fno-openmp"' >off
"$wrapper" @on team.c
is_lite a.out
"$wrapper" @off team.c
is_serial a.out

# Here -fopenmp is the name of a file.
"$wrapper" team.c -o -fopenmp
mv -- -fopenmp named
is_serial named

ln -s "$wrapper" cc
./cc -fopenmp team.c
is_lite a.out

refuses 'missing.c: No such file' "$wrapper" -fopenmp missing.c
