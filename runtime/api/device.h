// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// What the device constructs and routines share: the meaning of a device number.
#ifndef OMP_LITE_API_DEVICE_H
#define OMP_LITE_API_DEVICE_H

#include "api/api.h"

// A device number as a routine gets it, with omp_initial_device and omp_default_device made plain.
int device_plain_number(int device);
// Whether a routine's device exists. omp_invalid_device ends the program, and so does any device
// that does not exist if offloading is mandatory.
bool device_exists(int device);
// The same check for a construct, which runs on the host if its device does not exist.
void device_check_construct(int device);

// What is left of a construct that has nothing to do on the host. `depend` may be NULL.
void target_keep_dependences(void **depend, bool nowait);

#endif
