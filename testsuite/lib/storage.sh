# shellcheck shell=bash
# For the scripts in storage/.
# shellcheck source=driver.sh
. "$SOURCE/testsuite/lib/driver.sh"

cp "$SOURCE"/testsuite/storage/programs/* .
PATH=$BUILD/bin:$PATH
