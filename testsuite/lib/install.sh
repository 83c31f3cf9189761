# shellcheck shell=bash
# For the scripts in install/.
# shellcheck source=driver.sh
. "$SOURCE/testsuite/lib/driver.sh"

unset MAKEFLAGS MAKELEVEL

# Runs make on the build under test, which other tests are using: nothing may be rebuilt.
make_built() {
  make -s -C "$SOURCE" -o all "TARGET_GCC=$GCC" "BUILD=$BUILD" "$@"
}

# install_and_move FOLDER leaves an installation there that was made for another place.
install_and_move() {
  make_built install "PREFIX=$PWD/first place"
  mv 'first place' "$1"
}

# uses_runtime_in FOLDER PROGRAM
uses_runtime_in() {
  is_lite "$2"
  local found
  found=$(ldd "./$2" | sed -n 's/.*libgomp-lite\.so\.1 => \(.*\) (0x.*/\1/p')
  [[ $found -ef $1/libgomp-lite.so.1 ]]
}
