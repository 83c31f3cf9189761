// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Environment variables, less what Windows' editors and the environment files of Docker and systemd
// leave around a value. Both functions return a copy to be freed, or NULL if it is unset or blank.
#ifndef OMP_LITE_BASE_ENVIRONMENT_H
#define OMP_LITE_BASE_ENVIRONMENT_H

// Without surrounding quotes, or white space at either end.
char *environment_value(const char *name);
// For text that is printed: the spaces at its ends stay.
char *environment_text(const char *name);

#endif
