// Counts the nodes of a random tree that is made as it is searched, with a task for every node.
// A node has just under one child on average, so most subtrees are tiny and a few are huge, and
// nothing tells them apart in advance.
#include <stdint.h>
#include <stdio.h>

enum { ROOT_CHILDREN = 4000, CHILDREN = 8, HASH_ROUNDS = 32, SEED = 12 };
static const double BRANCH_CHANCE = 0.1248;
// What the program finds when it is built without OpenMP.
static const long EXPECTED_NODES = 2037241;

struct node {
  uint64_t state[2];
};

static uint64_t rotate(uint64_t word, int bits) {
  return word << bits | word >> (64 - bits);
}

// A child's state is a hash of its parent's, so the tree does not depend on the order of search.
static struct node child_of(const struct node *parent, int index) {
  uint64_t a = parent->state[0], b = parent->state[1] + index;
  for (int round = 0; round < HASH_ROUNDS; round++) {
    a = (rotate(a, 23) + b) * 0x9e3779b97f4a7c15;
    b = rotate(b, 41) ^ a ^ round;
  }
  return (struct node){{a, b}};
}

static int child_count(const struct node *node) {
  return (double)node->state[0] / 0x1p64 < BRANCH_CHANCE ? CHILDREN : 0;
}

static long search(const struct node *node, int children) {
  if (children == 0)
    return 1;
  long sizes[children], total = 1;
  for (int i = 0; i < children; i++) {
#pragma omp task shared(sizes)
    {
      struct node child = child_of(node, i);
      sizes[i] = search(&child, child_count(&child));
    }
  }
#pragma omp taskwait
  for (int i = 0; i < children; i++)
    total += sizes[i];
  return total;
}

int main(void) {
  struct node root = {{SEED, 0}};
  long nodes = 0;
#pragma omp parallel
#pragma omp single
  nodes = search(&root, ROOT_CHILDREN);
  printf("%ld nodes\n", nodes);
  return nodes != EXPECTED_NODES;
}
