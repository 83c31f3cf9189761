// What goes wrong on a GPU. A comment marks each line that a message must name.
#include "gates.h"
#include "scenes.h"

#include <sys/wait.h>
#include <unistd.h>

static int *const nowhere = (int *)0x1000;

static void bad_address(void) {
  int *pointer = nowhere;
#pragma omp target is_device_ptr(pointer) // bad_address
  *pointer = 1;
}

static void aborts(void) {
#pragma omp target // aborts
  abort();
}

static void later(void) {
  int *pointer = nowhere;
#pragma omp target nowait is_device_ptr(pointer) // later
  *pointer = 1;
  puts("the host went on");
}

// The innocent region may be the one that finds out.
static void beside(void) {
  int *pointer = nowhere;
#pragma omp target nowait
  {
    gates[1] = 1;
    pass(0);
  }
#pragma omp target is_device_ptr(pointer) // beside
  pass(1), *pointer = 1;
}

static void too_large(void) {
  static char large[64 << 20];
#pragma omp target map(from : large) // too_large
  large[0] = 1;
}

static void too_large_later(void) {
  static char large[64 << 20];
#pragma omp target enter data nowait map(alloc : large) // too_large_later
#pragma omp taskwait
}

static void bad_update(void) {
  static int host[4];
  CHECK(omp_target_associate_ptr(host, nowhere, sizeof host, 0, DEVICE) == 0);
#pragma omp target update to(host) // bad_update
}

static void bad_copy(void) {
  CHECK(omp_target_memcpy(nowhere, &(int){0}, sizeof(int), 0, 0, DEVICE, HOST) != 0);
}

static void bad_free(void) {
  omp_target_free(nowhere, DEVICE);
}

// It must not wait for the region.
static void gives_up(void) {
#pragma omp target nowait
  pass(0);
  exit(3);
}

static void forked(void) {
  int status;
  open_gate(0);
  if (!fork())
    open_gate(0);
  else if (wait(&status) > 0)
    exit(WEXITSTATUS(status));
}

SCENES(SCENE(bad_address), SCENE(aborts), SCENE(later), SCENE(beside), SCENE(too_large),
       SCENE(too_large_later), SCENE(bad_update), SCENE(bad_copy), SCENE(bad_free), SCENE(gives_up),
       SCENE(forked))
