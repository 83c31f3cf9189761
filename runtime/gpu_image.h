// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// The contract between a program's native GPU code and the runtime that launches it. The plugin
// writes the hints, gpu/link the image, and gpu/runtime reads the launch. A release freezes it all.
#ifndef OMP_LITE_GPU_IMAGE_H
#define OMP_LITE_GPU_IMAGE_H

#include <stdint.h>

// ---- The image ----

// For GOMP_offload_register_ver. No device of libgomp's has this type, so libgomp ignores the
// image. A shared library registers one in libgomp's form as well, with the same table.
enum { GPU_IMAGE_TYPE = 30, GPU_IMAGE_VERSION = 1 << 16 };

enum gpu_mode {
  // Every thread of every block runs the region from its start. A block is a team.
  GPU_SPMD,
  // A block has one more warp than it has OpenMP threads. That warp's first lane is the team's
  // initial thread, and the other warps wait for it to fork. Blocks take turns at the teams.
  GPU_GENERIC,
};

enum { GPU_USUAL_WORKERS = 128 }; // Of a generic kernel.

enum gpu_kernel_flag {
  GPU_USES_LEAGUE = 1 << 0,     // It needs a `struct gpu_league`.
  GPU_STACK_PER_BLOCK = 1 << 1, // The initial thread needs a stack in device memory.
  GPU_STACK_PER_THREAD = 1 << 2,
  GPU_RECURSES = 1 << 3, // The driver cannot work out how much of its own stack that takes.
  GPU_FORKS = 1 << 4,    // Without this, a generic kernel's block needs only the one warp.
  GPU_WORDS_IN_PARAMETER = 1 << 5,
};

// A kernel has one parameter: a `struct gpu_launch`, and then its arguments. With
// GPU_WORDS_IN_PARAMETER those are the first `words` translated addresses. If `record_size` is not
// zero, the next entry of the map arrays is firstprivate, and its bytes follow at
// gpu_record_offset. Without the flag, the one argument is the address of them all on the device.
struct gpu_kernel {
  const char *name;
  uint32_t mode, flags;
  uint32_t words, record_size;
  uint32_t partial_size;   // Of a team's partial results.
  uint32_t parameter_size; // In all.
};

enum { GPU_PARAMETER_ALIGNMENT = 16, GPU_LARGEST_PARAMETER = 4096, GPU_WARP = 32 };

// From the start of the arguments.
static inline uint32_t gpu_record_offset(uint32_t words) {
  return (words + (words & 1)) * sizeof(uint64_t);
}

// The kernels and variables are in the order of the host's table.
struct gpu_image {
  const char *ptx; // One module, which needs no linking.
  const struct gpu_kernel *kernels;
  const char *const *variables;
  uint32_t kernel_count, variable_count;
  uint32_t requirements; // The mask of the program's `requires` directives, as libgomp has it.
};

// ---- A launch ----

// More names for the hints of GOMP_target_ext, each followed by its value. libgomp skips them.
enum gpu_hint {
  // The iterations of the region's one loop. They are divided among all the threads of an SPMD
  // kernel, and among the teams of a generic one.
  GPU_HINT_TRIPS = 0x4000,
  GPU_HINT_NUM_THREADS = 0x4100, // The most that a parallel region of it wants. 0 if not given.
  GPU_HINT_TEAM_MEMORY = 0x4200, // Bytes of dynamic shared memory.
  // The other dimensions of a bare kernel, whose first are the hints of teams and threads.
  GPU_HINT_GRID_Y = 0x4300,
  GPU_HINT_GRID_Z = 0x4400,
  GPU_HINT_BLOCK_Y = 0x4500,
  GPU_HINT_BLOCK_Z = 0x4600,
  GPU_HINT_MOST_THREADS = 0x4700, // Of a team. Unlike a thread limit, it does not ask for so many.
};

// Device memory that one launch has to itself. The counters start at zero. From GPU_PARTIALS_OFFSET
// on, there is room for the partial results of `partial_count` teams.
struct gpu_league {
  uint32_t tickets, arrivals, turn;
};

enum { GPU_PARTIALS_OFFSET = 64 };

struct gpu_launch {
  uint64_t league;
  // Block b's, or those of its threads in order, come after those of the blocks before it. Each is
  // aligned to `stack_size`, which is a power of two.
  uint64_t stacks;
  uint32_t stack_size;
  uint32_t partial_count; // At least `teams`, if the kernel has partial results.
  // For a `teams` whose clauses do not say. An SPMD kernel has as many blocks, and a generic one
  // may have fewer.
  uint32_t teams;
  uint32_t team_memory;  // As GPU_HINT_TEAM_MEMORY.
  uint16_t thread_limit; // Of a generic kernel. If that forks, it has at least as many workers.
  // The device's ICVs. The last two are zero unless they have been set.
  int16_t device_number;
  int32_t default_device, num_teams, teams_thread_limit;
};

#endif
