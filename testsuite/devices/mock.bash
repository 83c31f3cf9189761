# shellcheck shell=bash
# Builds the mock plugin, linked against stock libgomp as Debian's is, and puts it on the path.
# shellcheck source=../lib/driver.sh
. "$SOURCE/testsuite/lib/driver.sh"

programs=$SOURCE/testsuite/devices/programs
"$GCC" -shared -fPIC -O1 -Wl,-z,relro,-z,now "$programs/plugin.c" -lgomp \
  -o libgomp-plugin-nvptx.so.1
"$GCC" -c -fPIC "$programs/empty-image.c"
# Hides any real driver, which would take the plugin's place.
"$GCC" -shared -x c /dev/null -o libcuda.so.1
export LD_LIBRARY_PATH=$PWD
