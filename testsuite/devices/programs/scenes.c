// Plays the scene that its argument names.
#include "../../maps/maps.h"

#include <dlfcn.h>
#include <stdio.h>
#include <sys/wait.h>

enum { MEGABYTE = 1 << 20 };

static char large[3][MEGABYTE];

static void launches(void) {
  double sum = 0, most = 0, factor = 2, table[100] = {1};
  for (int i = 0; i < 100; i++) {
#pragma omp target map(sum, most) map(to : table, large[0])
    sum += most = factor * table[0] + large[0][0];
  }
  CHECK(sum == 200 && most == 2);
}

// With room for three and a half, the memory that is kept for reuse has to go.
static void squeeze(void) {
  for (int size = 1; size <= 2; size++) {
#pragma omp target data map(alloc : large[:size])
    CHECK(PRESENT(large));
  }
  void *memory = omp_target_alloc(MEGABYTE, DEVICE);
  CHECK(memory && !omp_target_alloc(sizeof large, DEVICE));
}

static void too_large(void) {
#pragma omp target enter data map(to : large)
}

static void overlap(void) {
  int cells[10] = {0};
#pragma omp target data map(cells[:5])
#pragma omp target map(cells [3:5])
  cells[3]++;
}

static void late_member(void) {
  struct {
    int x, y;
  } point = {0};
#pragma omp target data map(point.x)
#pragma omp target map(point.y)
  point.y++;
}

static void where(void) {
  int copied = 0;
#pragma omp target teams map(to : copied)
  if (omp_get_team_num() == 0)
    copied = 1;
  printf("%d devices, ran on %s\n", omp_get_num_devices(), copied ? "the host" : "a device");
}

static void forked(void) {
  where();
  fflush(stdout);
  int status;
  if (fork() == 0)
    where();
  else
    exit(wait(&status) < 0 || status);
}

// The first devices appear with a library, and its variables go with it.
static void library(void) {
  CHECK(omp_get_num_devices() == 0);
  for (int round = 0; round < 2; round++) {
    void *handle = dlopen("./image.so", RTLD_NOW);
    CHECK(handle && omp_get_num_devices() == 2);
    omp_set_default_device(round);
    int *declared = ((int *(*)(void))dlsym(handle, "use_image"))();
    dlclose(handle);
    CHECK(!PRESENT(declared));
  }
}

int main(int argc, char **argv) {
#define SCENE(name)                                                                                \
  if (argc > 1 && strcmp(argv[1], #name) == 0)                                                     \
  return name(), 0
  SCENE(launches);
  SCENE(squeeze);
  SCENE(too_large);
  SCENE(overlap);
  SCENE(late_member);
  SCENE(where);
  SCENE(forked);
  SCENE(library);
  return 2;
}
