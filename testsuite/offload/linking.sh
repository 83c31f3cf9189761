#!/bin/bash
# Each way of building embeds an image, without a word from the linker, and runs on either side.
# shellcheck source=../lib/offload.sh
. "$SOURCE/testsuite/lib/offload.sh"

# builds PROGRAM FILE-WITH-THE-IMAGE COMMAND...
builds() {
  lacks 'warning|error' "${@:3}"
  "${image:-has_image}" "$2"
  "./$1"
  [[ $1 == static ]] || simulated "./$1"
}

lite gcc -O2 -fPIC -c caller.c kernel.c declared.c
builds apart apart lite gcc caller.o kernel.o declared.o -lm -o apart
lacks TEXTREL readelf -d apart

ar rc libkernel.a kernel.o declared.o
builds static static lite gcc -static caller.o libkernel.a -lm -o static

lite gcc -shared kernel.o declared.o -lm -o libkernel.so
builds shared libkernel.so "$GCC" caller.c -L. -lkernel -Wl,-rpath,"$PWD" -o shared
lacks TEXTREL readelf -d libkernel.so

builds whole whole lite gcc -O2 -flto caller.c kernel.c declared.c -lm -o whole

use_env
builds flag flag "$GCC" -fplugin=./omp.so -fopenmp-lite "${offload[@]}" \
  caller.c kernel.c declared.c -lm -o flag
# Now the driver reads our specs twice.
builds twice twice lite gcc caller.o kernel.o declared.o -lm -o twice

builds hardened hardened lite gcc -O2 -fcf-protection -fstack-protector-all -D_FORTIFY_SOURCE=2 \
  caller.c kernel.c declared.c -lm -o hardened

cat >fortified.c <<'END'
#include <stdio.h>
#include <string.h>
int main(int count, char **argv) {
#pragma omp target
  {
    char text[8] = "....";
    memcpy(text, "ok", count + 1);
    printf("%s %d\n", text, count);
  }
}
END
builds fortified fortified lite gcc -O2 -D_FORTIFY_SOURCE=2 -Wl,--gc-sections fortified.c -o fortified
has '^ok\.\. 1$' ./fortified

# Stock GCC's objects and runtime go with ours.
"$GCC" -fopenmp "${offload[@]}" -c declared.c
image=has_libgomp_image builds stock stock standard gcc caller.c kernel.c declared.o -lm -o stock
