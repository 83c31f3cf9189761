#!/bin/bash
# AC_OPENMP, and libtool, which links a C++ library with -nostdlib.
# shellcheck source=../lib/driver.sh
. "$SOURCE/testsuite/lib/driver.sh"

cat >configure.ac <<'END'
AC_INIT([team], [1])
AM_INIT_AUTOMAKE([foreign no-dependencies])
AC_PROG_CC
AC_PROG_CXX
AC_PROG_FC
LT_INIT([disable-static])
AC_OPENMP
AC_LANG([C++])
AC_OPENMP
AC_LANG([Fortran])
AC_OPENMP
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
END
cat >Makefile.am <<'END'
AM_CFLAGS = $(OPENMP_CFLAGS)
AM_CXXFLAGS = $(OPENMP_CXXFLAGS)
AM_FCFLAGS = $(OPENMP_FCFLAGS)
bin_PROGRAMS = team-c team-f90
team_c_SOURCES = team.c
team_f90_SOURCES = program.f90
lib_LTLIBRARIES = libteam.la
libteam_la_SOURCES = library.cpp
libteam_la_LDFLAGS = -Wl,-z,defs
END
mv team.f90 program.f90
mv team.cpp library.cpp

unset MAKEFLAGS CFLAGS
export PATH=$BUILD/bin:$PATH
autoreconf --install
./configure CC=omp-lite-gcc CXX=omp-lite-g++ FC=omp-lite-gfortran "--prefix=$PWD/prefix"
has 'omp-lite-g\+\+ .*-nostdlib' make install
is_lite prefix/bin/team-c
is_lite prefix/bin/team-f90

# The library brings the runtime to a program that knows nothing of OpenMP. A linker with a sysroot,
# as conda's is, does not follow the library's run path.
"$GXX" -Lprefix/lib -lteam "-Wl,-rpath,$PWD/prefix/lib,--allow-shlib-undefined" -o team-cpp
is_lite team-cpp prefix/lib/libteam.so
