#!/bin/bash
# Mapping mistakes in C++ give a wrong value or a report, and their corrected twins give neither.
# shellcheck source=../lib/check-device.sh
. "$SOURCE/testsuite/lib/check-device.sh"

check_mistakes_in_all_modes planted.cpp
