// A region that waits at a gate keeps all that follows it in flight until the gate is opened. So a
// scene hangs if the host waits too soon.
#ifndef GATES_H
#define GATES_H

#pragma omp declare target
static int gates[2];

static inline void pass(int gate) {
  while (!__atomic_load_n(&gates[gate], __ATOMIC_ACQUIRE)) {
  }
}
#pragma omp end declare target

static inline void open_gate(int gate) {
  gates[gate] = 1;
#pragma omp target update to(gates [gate:1])
}

#endif
