// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Environment variables, less what Windows' editors and the environment files of Docker and systemd
// leave around a value. One that is blank counts as unset, and its value is NULL.
#ifndef OMP_LITE_BASE_ENVIRONMENT_H
#define OMP_LITE_BASE_ENVIRONMENT_H

#include "base/base.h"

// A copy to be freed, without surrounding quotes, or white space at either end.
char *environment_value(const char *name);
// For text that is printed: the spaces at its ends stay.
char *environment_text(const char *name);

// These two do not call malloc.
bool environment_has(const char *name);
const char *environment_value_in(struct buffer *buffer, const char *name);

#endif
