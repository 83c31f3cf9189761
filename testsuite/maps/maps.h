// What the tests of maps share. Each needs a default device that has its own memory.
#ifndef MAPS_H
#define MAPS_H

#include "../lowering/check.h"

#include <stdlib.h>
#include <string.h>

#define DEVICE omp_get_default_device()
#define HOST omp_get_initial_device()
#define PRESENT(address) omp_target_is_present(address, DEVICE)

#endif
