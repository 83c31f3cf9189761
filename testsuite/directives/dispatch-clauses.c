// dispatch sets the default device for the length of its call, and waits for its dependences.
#include "../lowering/check.h"

static int seen;

static void note_device(const int *input) {
  seen = 10 * omp_get_default_device() + *input;
}

#pragma omp declare variant(note_device) match(construct = {dispatch})
static void base(const int *input) {
  seen = -*input;
}

static void device(void) {
  int input = 1, *pointer = &input, before = omp_get_default_device();
#pragma omp dispatch device(opaque(3)) is_device_ptr(pointer)
  base(pointer);
  CHECK(seen == 31 && omp_get_default_device() == before);
#if __GNUC__ < 15
#pragma omp dispatch device(1) has_device_addr(input)
  base(&input);
  CHECK(seen == 11);
#endif
}

static void waits(void) {
  int input = 0;
#pragma omp task shared(input) depend(out : input)
  linger(), input = 1;
#pragma omp dispatch depend(in : input) device(2)
  base(&input);
  CHECK(seen == 21);

#pragma omp task shared(input) depend(out : input)
  linger(), input = 2;
#pragma omp dispatch depend(in : input) nowait device(2)
  base(&input);
#pragma omp taskwait
  CHECK(seen == 22);
}

int main(void) {
  device();
#pragma omp parallel num_threads(2)
#pragma omp single
  waits();
}
