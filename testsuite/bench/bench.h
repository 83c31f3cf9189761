// What the benchmark's rows share. Each source file exports a list of rows; main.c measures one.
#ifndef BENCH_H
#define BENCH_H

#include <stdbool.h>

struct row {
  const char *name;
  const char *title; // None if it is the by-hand column of another row.
  // The timed part. It returns how many operations it did, by which its time is divided.
  long (*run)(void);
  // Optional and untimed: called before and after each run.
  void (*prepare)(void);
  void (*verify)(void);
  int most_runs; // In a sample, if the untimed part is long.
};

// Each list ends with a row that has no name.
extern const struct row region_rows[], task_rows[], after_rows[], kernel_rows[], tiled_rows[],
    memory_rows[];

// Keeps a kernel's arguments unknown to it, as if its caller were in another file.
#ifdef __clang__
#define KERNEL __attribute__((noinline))
#else
#define KERNEL __attribute__((noipa))
#endif

double now_ns(void);

#define CHECK(condition) ((condition) ? (void)0 : wrong_result(__FILE__, __LINE__, #condition))
_Noreturn void wrong_result(const char *file, int line, const char *condition);

// Makes the optimiser assume that memory was read and written, at no cost in instructions.
static inline void opaque(void) {
  __asm__ volatile("" ::: "memory");
}

#ifdef _OPENMP
// Rows count their work here. Being per thread, it adds no cache traffic to what they measure.
extern long tally;
#pragma omp threadprivate(tally)

// Returns the sum of all threads' tallies, and clears them.
long collect_tallies(void);

// The time for a cache line to pass between threads 0 and 1 and back; 0 unless each has a core.
double round_trip_ns(void);
#endif

#endif
