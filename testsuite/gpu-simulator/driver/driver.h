// Contexts, streams and the work in them. One lock guards the whole simulator.
#pragma once

#include "machine/machine.h"

#include <pthread.h>

enum { MAX_DYNAMIC_SHARED = 99 << 10, MAX_BLOCK_Z = 64, MAX_GRID_YZ = 65535 };

// Contexts, streams and events are kept after they are destroyed, so that a stale handle is known.
struct context {
  // First, so that an allocation's owner is its context.
  struct gpu gpu;
  bool destroyed;
  // Whether a kernel that can call malloc has been launched, which fixes the size of the heap.
  bool heap_in_use;
  uint64_t printf_limit;
  struct stream *legacy;
  LIST(struct stream *) streams;
  LIST(struct image *) images;
};

// A point in a stream: after this many pieces of work.
struct mark {
  struct stream *stream;
  uint64_t position;
};

struct stream {
  struct context *context;
  // 0 for the legacy default stream, which every blocking one is ordered with.
  int number;
  bool blocking, destroyed;
  // Whose default stream it is, if it is CU_STREAM_PER_THREAD.
  pthread_t thread;
  // Counts of its work. The legacy stream's own already waits for the first `joined`.
  uint64_t submitted, completed, joined;
  struct work *first, *last;
};

// The start of a structure from `allocate`, which the queue frees.
struct work {
  // Does some of it, and returns whether that was the last. NULL if there is nothing to do.
  bool (*step)(struct work *);
  // Called when it has ended, or when a fault has cancelled it. May be NULL.
  void (*finish)(struct work *);
  // Instead of `step`: called on the thread for host functions, without the lock.
  void (*call)(struct work *, CUresult);
  struct stream *stream;
  struct work *next;
  LIST(struct mark) awaited;
};

// A loaded module. It has no program once it is unloaded.
struct image {
  struct context *context;
  struct program *program;
  LIST(struct kernel *) kernels;
};

struct kernel {
  struct image *image;
  struct symbol *entry;
  int max_dynamic_shared, carveout;
};

// context.c
enum need { NEEDS_NOTHING, NEEDS_INIT, NEEDS_CONTEXT };
extern pthread_mutex_t driver_lock;
extern _Thread_local bool in_host_function;
CUresult enter_driver(enum need);
void leave_driver(const CUresult *);
// Between steps of long work, gives the lock to any thread that wants it.
void let_others_in(void);
void take_lock(void);
struct context *current_context(void);

// Holds the lock until the function returns, which it does at once if the call may not be made.
#define ENTER(need)                                                                                \
  __attribute__((cleanup(leave_driver))) const CUresult entry_error = enter_driver(need);          \
  if (entry_error)                                                                                 \
  return entry_error

#define TRY(call)                                                                                  \
  do {                                                                                             \
    CUresult failure = (call);                                                                     \
    if (failure)                                                                                   \
      return failure;                                                                              \
  } while (0)

#define REQUIRE(condition, error) TRY((condition) ? CUDA_SUCCESS : (error))
#define ALIAS_OF(name) __attribute__((alias(#name)))

// device.c
extern bool driver_initialised;
CUresult check_device(CUdevice);

// queue.c
void submit(struct stream *, struct work *);
// The point that a stream has to reach for all that is now in it, or ordered before it, to be done.
struct mark end_of(struct stream *);
bool is_reached(struct mark);
// These run the device's work until then, and return the context's error.
CUresult wait_for(struct mark);
CUresult wait_for_context(struct context *);
// Runs a little of it, unless the mark is reached.
CUresult query(struct mark);

// stream.c
struct stream *new_stream(struct context *, bool blocking);
CUresult find_stream(CUstream handle, struct stream **);

// module.c
void unload_image(struct image *);
CUresult check_kernel(const struct kernel *);
