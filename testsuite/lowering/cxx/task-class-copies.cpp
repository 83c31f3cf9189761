// A task copy-constructs its objects when it is created, and destroys them when it ends.
// { dg-do run }

#include "tracked.h"
#include <memory>
#include <string>

static void copies_outlive_the_original() {
  int seen = 0, moved_on = 0;
#pragma omp task shared(moved_on) depend(out : seen)
  await(&moved_on, 1);
  {
    Tracked object, array[2];
    std::string text(100, 'x');
    object.value = array[1].value = 4;
#pragma omp task shared(seen) depend(in : seen)
    seen = object.get() + array[1].get() + static_cast<int>(text.size());
    object.value = array[1].value = 0;
    text.clear();
  }
  bump(&moved_on);
#pragma omp taskwait
  CHECK(seen == 108);
}

// A reference parameter is firstprivate in an orphaned task: the object is copied.
static void by_reference(Tracked &object) {
#pragma omp task if (0)
  CHECK(object.get() == -1), object.value = 9;
  CHECK(object.get() == -1);
}

static void in_taskloop() {
  Tracked input, scratch, last;
  input.value = 10;
#pragma omp taskloop num_tasks(4) firstprivate(input) private(scratch) lastprivate(last)
  for (int i = 0; i < 8; i++)
    last.value = scratch.get() + input.value++;
  CHECK(last.get() == 10 && input.get() == 10);
#pragma omp taskloop firstprivate(input)
  for (int i = 0; i < opaque(0); i++)
    input.value = 0;
}

int main() {
  auto owner = std::make_shared<int>(1);
#pragma omp parallel num_threads(3)
#pragma omp single
  {
    copies_outlive_the_original();
    Tracked object;
    by_reference(object);
    in_taskloop();
#pragma omp task firstprivate(owner)
    CHECK(owner.use_count() >= 2);
  }
  CHECK(Tracked::alive() == 0 && owner.use_count() == 1);
}
