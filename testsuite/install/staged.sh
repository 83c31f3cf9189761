#!/bin/bash
# What a packager sees: DESTDIR, LIBDIR, modes, manual pages, and uninstalling.
# shellcheck source=../lib/install.sh
. "$SOURCE/testsuite/lib/install.sh"

stage="$PWD/the stage"
system=("DESTDIR=$stage" PREFIX=/usr LIBDIR=/usr/lib64)
mkdir -p "$stage/usr/bin"
touch "$stage/usr/bin/other"
(umask 077 && make_built install "${system[@]}")

[[ -f $stage/usr/lib64/libgomp-lite.so.1 && ! -e $stage/usr/lib ]]
lacks . find "$stage/usr/lib64" "$stage/usr/share" ! -type l ! -perm -444
lacks . find "$stage" -xtype l
lacks . find "$stage" -name 'libgomp.*' ! -path '*/drop-in/*'
if grep -rIF -e "$stage" -e "$BUILD/" "$stage"; then false; fi
if grep -rIE '@[A-Z_]+@' "$stage"; then false; fi

# The loader searches /usr by itself.
lacks "rpath[^-]*$stage" "$stage/usr/bin/omp-lite-gcc" -fopenmp -### team.c
"$stage/usr/bin/omp-lite-gcc" -fopenmp team.c
LD_LIBRARY_PATH=$stage/usr/lib64 is_lite a.out

for command in "$stage"/usr/bin/omp-lite-*; do
  has 'Usage' "$command" --help
  has '[0-9]+\.[0-9]+' "$command" --version
  [[ -f $stage/usr/share/man/man1/${command##*/}.1 ]]
done
for page in "$SOURCE"/man/*; do lacks . groff -man -ww -z "$page"; done

make_built uninstall "${system[@]}"
[[ $(find "$stage" ! -type d -o -name '*omp-lite*') == "$stage/usr/bin/other" ]]

refuses 'must be absolute' make_built install PREFIX=here
refuses "hold no ':'" make_built install "PREFIX=$PWD/a:b"
refuses 'omp.so is missing' make_built installcheck "PREFIX=$PWD/nowhere"
