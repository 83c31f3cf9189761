// Checks that a library call runs on several threads, and gives what it gives on one.
#ifndef REAL_CODE_COMPARE_H
#define REAL_CODE_COMPARE_H

#include <cstdio>
#include <cstdlib>
#include <dirent.h>
#include <omp.h>
#include <set>
#include <string>
#include <thread>

inline void require(bool holds, const char *name, const char *otherwise) {
  if (!holds) {
    std::fprintf(stderr, "%s: %s\n", name, otherwise);
    std::exit(1);
  }
}

// Adds the process's threads to `seen`, and returns how many were new.
inline int note_threads(std::set<std::string> &seen) {
  int added = 0;
  DIR *tasks = opendir("/proc/self/task");
  while (const dirent *task = readdir(tasks))
    added += seen.insert(task->d_name).second;
  closedir(tasks);
  return added;
}

// Each thread has workers of its own, so those that appear under a new thread are the call's.
template <class Call> auto run_on(int threads, const char *name, Call call) {
  decltype(call()) result{};
  std::thread([&] {
    std::set<std::string> seen;
    note_threads(seen);
    omp_set_num_threads(threads);
    result = call();
    require((note_threads(seen) > 0) == (threads > 1), name, "ran on the wrong number of threads");
  }).join();
  return result;
}

// Returns the result, for checks against an independent answer.
template <class Call> auto same_in_parallel(const char *name, Call call) {
  auto serial = run_on(1, name, call);
  for (int threads : {2, 5})
    require(run_on(threads, name, call) == serial, name, "differs from the serial result");
  return serial;
}

// Small whole numbers, whose sums are exact in any order.
inline int noise(long index) {
  return static_cast<int>((index * 2654435761L >> 7) % 101) - 50;
}

#endif
