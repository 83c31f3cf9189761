// A simulated machine with a core for every thread, on which the runtime's own code runs.
#ifndef MACHINE_H
#define MACHINE_H

#include "os/cpu.h" // The one in this folder, which keeps the runtime's out.

enum { CORES = 256, TRANSFER_NS = 50 };

// The calling thread's clock, in nanoseconds.
uint64_t machine_clock(void);
// How many cache lines have moved between cores so far.
uint64_t machine_transfers(void);

#endif
