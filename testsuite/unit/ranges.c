// The tree of ranges against an array, and its height when ranges come in order.
#include "device/ranges.h"
#include "unit.h"

enum { COUNT = 1 << 12, STRIDE = 4 };

static struct range ranges[COUNT];
static bool is_in[COUNT];
static struct range *root;

static void toggle(unsigned i) {
  if (is_in[i]) {
    ranges_remove(&root, &ranges[i]);
  } else {
    ranges[i] = (struct range){.start = STRIDE * i + 1, .end = STRIDE * i + 3};
    ranges_insert(&root, &ranges[i]);
  }
  is_in[i] = !is_in[i];
}

static int checked_height(const struct range *node) {
  if (!node)
    return 0;
  int left = checked_height(node->children[0]), right = checked_height(node->children[1]);
  CHECK(abs(left - right) <= 1);
  return 1 + MAX(left, right);
}

int main(void) {
  for (unsigned i = 0; i < COUNT; i++)
    toggle(i);
  CHECK(checked_height(root) <= 13);
  unsigned seed = 1;
  for (int round = 0; round < 5 * COUNT; round++) {
    toggle(rand_r(&seed) % COUNT);
    unsigned address = rand_r(&seed) % (STRIDE * COUNT), next = (address + 1) / STRIDE;
    while (next < COUNT && !is_in[next])
      next++;
    struct range *after = next < COUNT ? &ranges[next] : NULL;
    CHECK(ranges_after(root, address) == after);
    CHECK(ranges_overlapping(root, address, address + 1) ==
          (after && after->start <= address ? after : NULL));
    if (round % 256 == 0)
      checked_height(root);
  }
}
