// Writes protein sequences that are related by descent, in FASTA format, the same on every run.
//   sequences alignment   one family, without gaps, for FastTree
//   sequences families    many, of different lengths and sizes, for CD-HIT
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { MAX_LENGTH = 600, ALIGNED_SEQUENCES = 50, ALIGNED_LENGTH = 200, FAMILIES = 500 };

// Each amino acid, about as often as it occurs in nature.
static const char residues[] = "AAAAAAAACDDDDDEEEEEEEFFFFGGGGGGGHHIIIIIIKKKKKKLLLLLLLLLL"
                               "MMNNNNPPPPPQQQQRRRRRRSSSSSSSTTTTTVVVVVVVWYYY";

static int random_below(int limit) {
  static uint64_t state = 1;
  state = state * 6364136223846793005U + 1442695040888963407U;
  return (int)((state >> 33) % limit);
}

static char random_residue(void) {
  return residues[random_below(sizeof residues - 1)];
}

// Prints COUNT descendants of PARENT, as the leaves of a random tree.
static void print_descendants(const char *parent, int length, int count) {
  static int printed;
  char child[MAX_LENGTH];
  int percent_mutated = 1 + random_below(10);
  for (int i = 0; i < length; i++)
    child[i] = random_below(100) < percent_mutated ? random_residue() : parent[i];
  if (count == 1) {
    printf(">s%d\n%.*s\n", ++printed, length, child);
    return;
  }
  int left = 1 + random_below(count - 1);
  print_descendants(child, length, left);
  print_descendants(child, length, count - left);
}

static void print_family(int length, int count) {
  char ancestor[MAX_LENGTH];
  for (int i = 0; i < length; i++)
    ancestor[i] = random_residue();
  print_descendants(ancestor, length, count);
}

int main(int argc, char **argv) {
  if (argc == 2 && strcmp(argv[1], "alignment") == 0) {
    print_family(ALIGNED_LENGTH, ALIGNED_SEQUENCES);
  } else if (argc == 2 && strcmp(argv[1], "families") == 0) {
    for (int family = 0; family < FAMILIES; family++) {
      int length = 100 + random_below(MAX_LENGTH - 100);
      print_family(length, 1 + random_below(20));
    }
  } else {
    fputs("usage: sequences alignment|families\n", stderr);
    return 2;
  }
}
