// dispatch chooses a variant, sets the default device, and adjusts and appends arguments.
// { dg-do run }
// { dg-require-gcc 15 }

#include "../interop-recorder.h"

// On this pretended device, everything is as many ints further on as the device's number.
void *mapped(const void *host, int device) __asm__("omp_get_mapped_ptr");
void *mapped(const void *host, int device) {
  return (int *)host + device;
}

static int dispatched(int value) {
  return value + 100;
}

static int anywhere(int value) {
  return value + 10;
}

#pragma omp declare variant(dispatched) match(construct = {dispatch})
#pragma omp declare variant(anywhere) match(implementation = {vendor(gnu)})
static int pick(int value) {
  return value;
}

static void choices(bool no_variants, bool no_context) {
  int result, calls = 0;
#pragma omp dispatch novariants(no_variants) nocontext(no_context)
  result = pick(pick(bump(&calls)));
  CHECK(calls == 1 && result == (no_variants ? 10 : no_context ? 20 : 110));
}

static int load_on_device(const int *moved, const int *kept, omp_interop_t first,
                          omp_interop_t second) {
  return 1000 * *moved + 100 * *kept + 10 * (int)first + (int)second;
}

OMP(declare variant(load_on_device) match(construct = {dispatch}) adjust_args(need_device_ptr
                                                                              : moved)
        append_args(interop(targetsync), interop(target)))
static int load(const int *moved, const int *kept) {
  return -*moved - *kept;
}

static void arguments(bool no_variants) {
  int cells[] = {1, 2, 3}, *pointer = cells, result, before = omp_get_default_device();
#pragma omp dispatch device(2) novariants(no_variants)
  result = load(pointer, pointer);
  CHECK(result == (no_variants ? -2 : 3121) && omp_get_default_device() == before);
  CHECK(interop.alive == 0 && interop.device == 2);

  omp_interop_t five = (omp_interop_t)5, six = (omp_interop_t)6;
#pragma omp dispatch device(1) is_device_ptr(pointer) interop(five, six)
  result = load(pointer, pointer);
  CHECK(result == 1156);
}

static void waits(void) {
  int input = 0, result;
#pragma omp task shared(input) depend(out : input)
  linger(), input = 1;
#pragma omp dispatch depend(in : input) nowait
  result = pick(input);
  CHECK(result == 101);
}

int main(void) {
  for (int i = 0; i < 4; i++)
    choices(opaque(i & 1), opaque(i & 2));
  arguments(opaque(false));
  arguments(opaque(true));
#pragma omp parallel num_threads(2)
#pragma omp single
  waits();
}
