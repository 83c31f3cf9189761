// Kernels for from-nvcc.c. Each has a thread for each item, in blocks of THREADS.
#include "computations.h"

#define KERNEL(name, in_type, out_type)                                                            \
  extern "C" __global__ void __launch_bounds__(THREADS)                                            \
      name(const in_type *__restrict__ in, out_type *out)
#define ITEM (blockIdx.x * THREADS + threadIdx.x)

KERNEL(maths, double, double) {
  for (int which = 0; which < FUNCTIONS; which++) {
    // Each lane starts at another function.
    int own = (which + ITEM) % FUNCTIONS;
    out[2 * (own * ITEMS + ITEM)] = in_double(own, in[ITEM]);
    out[2 * (own * ITEMS + ITEM) + 1] = in_single(own, in[ITEM]);
  }
}

KERNEL(arithmetic, double, uint64_t) {
  out[ITEM] = integers(ITEM);
}

// Shuffles within a warp, shared memory between warps, and an atomic between blocks.
KERNEL(total, double, double) {
  __shared__ double parts[THREADS / 32];
  double sum = in[ITEM];
  for (int distance = 16; distance; distance /= 2)
    sum += __shfl_xor_sync(~0u, sum, distance);
  if (threadIdx.x % 32 == 0)
    parts[threadIdx.x / 32] = sum;
  __syncthreads();
  if (threadIdx.x < THREADS / 32)
    atomicAdd(out, parts[threadIdx.x]);
}

// Lanes with the same bin elect one of them to count for all.
KERNEL(histogram, double, unsigned) {
  __shared__ unsigned bins[BINS];
  if (threadIdx.x < BINS)
    bins[threadIdx.x] = 0;
  __syncthreads();
  unsigned bin = unsigned(in[ITEM] * 1000) % BINS, same = __match_any_sync(~0u, bin);
  if (threadIdx.x % 32 == __ffs(same) - 1)
    atomicAdd(&bins[bin], __popc(same));
  if (__syncthreads_count(threadIdx.x < BINS) == BINS && threadIdx.x < BINS)
    atomicAdd(&out[threadIdx.x], bins[threadIdx.x]);
}

struct shape {
  __device__ virtual int sides() const = 0;
};
struct triangle : shape {
  __device__ int sides() const override {
    return 3;
  }
};
struct square : shape {
  __device__ int sides() const override {
    return 4;
  }
};

// Virtual calls and the heap, with a lock around the sum.
KERNEL(objects, double, unsigned) {
  shape *made = ITEM % 2 ? static_cast<shape *>(new triangle) : new square;
  while (atomicCAS(&out[1], 0, 1))
    __nanosleep(20);
  *static_cast<volatile unsigned *>(out) += made->sides();
  __threadfence();
  atomicExch(&out[1], 0);
  free(made);
}
