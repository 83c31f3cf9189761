#!/bin/bash
# pkg-config's options make the plain compilers use omp-lite.
# shellcheck source=../lib/install.sh
. "$SOURCE/testsuite/lib/install.sh"

install_and_move 'a prefix'
export PKG_CONFIG_PATH="$PWD/a prefix/lib/pkgconfig"
has "^$VERSION\$" pkg-config --modversion "omp-lite-gcc-$GCC_MAJOR"

# pkg-config escapes for the shell that make starts.
cat >Makefile <<'END'
all: at-once in-steps fortran static
at-once: ; $(GCC) $(shell pkg-config --cflags omp-lite) team.c $(shell pkg-config --libs omp-lite) \
  -Wl,--no-as-needed -o $@
team.o: ; $(GXX) $(shell pkg-config --cflags omp-lite) -O2 -flto -c team.cpp
in-steps: team.o ; $(GXX) $< $(shell pkg-config --libs omp-lite) -o $@
fortran: ; $(GFORTRAN) team.f90 $(shell pkg-config --cflags --libs omp-lite) -o $@
static: ; $(GFORTRAN) -static team.f90 $(shell pkg-config --cflags --libs --static omp-lite) -o $@
END
make
for program in at-once in-steps fortran; do uses_runtime_in 'a prefix/lib' $program; done
runs_on 3 ./static
