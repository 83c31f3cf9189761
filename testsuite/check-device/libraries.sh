#!/bin/bash
# Regions and variables in shared libraries, linked or opened, and a runtime that dlopen loads.
# shellcheck source=../lib/check-device.sh
. "$SOURCE/testsuite/lib/check-device.sh"

compile lite library.c -shared -fPIC -o libten.so
compile "$plainest" library.c -DSTEPS=20 -shared -fPIC -o libtwenty.so
compile lite user.c -L. -lten -o program
LD_LIBRARY_PATH=. prints 111 ./program
[[ $(<starts) == started ]]

"$GCC" opener.c -o opener
rm starts
prints '11;21;12;' ./opener ./libten.so ./libtwenty.so ./libten.so
[[ $(wc -l <starts) == 2 ]]
prints '11;21;11;' ./opener ./libten.so - ./libtwenty.so - ./libten.so
prints '11;11;' ./opener ./libten.so - ./libten.so

mkdir 'a space'
cp "$BUILD/lib/libgomp-lite.so.1" 'a space'
LD_LIBRARY_PATH="$PWD/a space" prints '11;' ./opener ./libten.so
