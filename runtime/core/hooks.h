// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// All that the core knows of an OMPT tool or ThreadSanitizer: whether one is watching, and whom to
// tell of the few events that do not pass through an entry point. The tool layer sets both.
#ifndef OMP_LITE_CORE_HOOKS_H
#define OMP_LITE_CORE_HOOKS_H

#include "core/team.h"

// Tasks and chunks can be so small that their fast paths stay open unless they are asked for.
enum { WATCH_ANY = 1, WATCH_TASKS = 2, WATCH_CHUNKS = 4 };

// All are set until the first thread is adopted, as only then is a tool looked for.
extern atomic_uchar tool_watch;

// As a function, this would lose its hint, and the tool's path would be laid out first.
#define watched(what) unlikely(load_relaxed(&tool_watch) & (what))

struct tool_hooks {
  void (*begin_worker)(void);
  // Stops the thread's own workers first, as thread_release_teams does.
  void (*end_thread)(struct thread *thread, enum stop_mode stop_mode);
  // A waiting thread has found no job.
  void (*idle)(void);
  // Takes the place of job_run.
  struct job *(*run_job)(struct member *self, struct job *job);
  // Likewise of job_run_outermost.
  struct job *(*run_outermost_job)(struct member *self, struct job *job);
};

// Valid on an adopted thread or a worker, while WATCH_ANY is set.
extern const struct tool_hooks *_Atomic tool_hooks;

#endif
