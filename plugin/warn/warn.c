// SPDX-License-Identifier: GPL-3.0-or-later
#include "gcc/bridge.h"

#include "warn/warn.h"

void warn_about_function(tree) {}
