// The way into the driver, contexts, and each thread's stack of current ones.
#include "driver/driver.h"

#include <sched.h>
#include <stdatomic.h>

pthread_mutex_t driver_lock = PTHREAD_MUTEX_INITIALIZER;
_Thread_local bool in_host_function;
static atomic_int wanting_lock;
// A child of `fork` has neither the driver's threads nor, on a real machine, its device.
static bool forked;

static LIST(struct context *) contexts;
static struct primary {
  struct context *context;
  int users;
} primaries[16];

static _Thread_local struct context *stack[64];
static _Thread_local size_t depth;

static void note_fork(void) {
  forked = driver_initialised;
}

__attribute__((constructor)) static void watch_for_fork(void) {
  pthread_atfork(NULL, NULL, note_fork);
}

void take_lock(void) {
  wanting_lock++;
  pthread_mutex_lock(&driver_lock);
  wanting_lock--;
}

void let_others_in(void) {
  if (!wanting_lock)
    return;
  pthread_mutex_unlock(&driver_lock);
  for (int tries = 0; wanting_lock && tries < 100; tries++)
    sched_yield();
  take_lock();
}

struct context *current_context(void) {
  return depth ? stack[depth - 1] : NULL;
}

CUresult enter_driver(enum need need) {
  REQUIRE(!forked, CUDA_ERROR_NOT_INITIALIZED);
  take_lock();
  REQUIRE(!in_host_function, CUDA_ERROR_NOT_PERMITTED);
  REQUIRE(need == NEEDS_NOTHING || driver_initialised, CUDA_ERROR_NOT_INITIALIZED);
  if (need != NEEDS_CONTEXT)
    return CUDA_SUCCESS;
  REQUIRE(current_context(), CUDA_ERROR_INVALID_CONTEXT);
  REQUIRE(!current_context()->destroyed, CUDA_ERROR_CONTEXT_IS_DESTROYED);
  return current_context()->gpu.error;
}

void leave_driver(const CUresult *error) {
  (void)error;
  if (!forked)
    pthread_mutex_unlock(&driver_lock);
}

static bool is_context(const struct context *context) {
  FOR_EACH (known, contexts)
    if (*known == context)
      return true;
  return false;
}

static void reset_context(struct context *context, CUdevice device) {
  context->gpu = (struct gpu){device, .stack_limit = 1024, .heap_limit = 8 << 20};
  context->printf_limit = 1 << 20;
  context->destroyed = context->heap_in_use = false;
  context->legacy = new_stream(context, true);
  context->legacy->number = 0;
}

static struct context *new_context(CUdevice device) {
  struct context *context = allocate(sizeof *context);
  reset_context(context, device);
  APPEND(contexts, context);
  return context;
}

static void destroy_context(struct context *context) {
  wait_for_context(context);
  FOR_EACH (image, context->images)
    if ((*image)->program)
      unload_image(*image);
  FOR_EACH (stream, context->streams)
    (*stream)->destroyed = true;
  release_allocations_of(&context->gpu);
  context->destroyed = true;
}

CUresult cuDevicePrimaryCtxRetain(CUcontext *context, CUdevice device) {
  ENTER(NEEDS_INIT);
  TRY(check_device(device));
  struct primary *primary = &primaries[device];
  if (!primary->context)
    primary->context = new_context(device);
  else if (!primary->users)
    reset_context(primary->context, device);
  primary->users++;
  *context = primary->context;
  return CUDA_SUCCESS;
}

CUresult cuDevicePrimaryCtxRelease_v2(CUdevice device) {
  ENTER(NEEDS_INIT);
  TRY(check_device(device));
  REQUIRE(primaries[device].users, CUDA_ERROR_INVALID_CONTEXT);
  if (!--primaries[device].users)
    destroy_context(primaries[device].context);
  return CUDA_SUCCESS;
}
CUresult cuDevicePrimaryCtxRelease(CUdevice) ALIAS_OF(cuDevicePrimaryCtxRelease_v2);

static CUresult push(struct context *context) {
  REQUIRE(is_context(context), CUDA_ERROR_INVALID_CONTEXT);
  REQUIRE(depth < COUNT(stack), CUDA_ERROR_OUT_OF_MEMORY);
  stack[depth++] = context;
  return CUDA_SUCCESS;
}

CUresult cuCtxCreate_v2(CUcontext *context, unsigned flags, CUdevice device) {
  ENTER(NEEDS_INIT);
  TRY(check_device(device));
  REQUIRE(context && flags <= 0xff, CUDA_ERROR_INVALID_VALUE);
  return push(*context = new_context(device));
}

CUresult cuCtxCreate_v4(CUcontext *context, void *parameters, unsigned flags, CUdevice device) {
  (void)parameters;
  return cuCtxCreate_v2(context, flags, device);
}

CUresult cuCtxDestroy_v2(CUcontext context) {
  ENTER(NEEDS_INIT);
  REQUIRE(is_context(context) && !context->destroyed &&
              context != primaries[context->gpu.device].context,
          CUDA_ERROR_INVALID_CONTEXT);
  destroy_context(context);
  depth -= current_context() == context;
  return CUDA_SUCCESS;
}

CUresult cuCtxSetCurrent(CUcontext context) {
  ENTER(NEEDS_INIT);
  REQUIRE(!context || is_context(context), CUDA_ERROR_INVALID_CONTEXT);
  depth -= depth > 0;
  return context ? push(context) : CUDA_SUCCESS;
}

CUresult cuCtxGetCurrent(CUcontext *context) {
  ENTER(NEEDS_INIT);
  *context = current_context();
  return CUDA_SUCCESS;
}

CUresult cuCtxPushCurrent_v2(CUcontext context) {
  ENTER(NEEDS_INIT);
  return push(context);
}

CUresult cuCtxPopCurrent_v2(CUcontext *context) {
  ENTER(NEEDS_INIT);
  REQUIRE(depth, CUDA_ERROR_INVALID_CONTEXT);
  if (context)
    *context = current_context();
  depth--;
  return CUDA_SUCCESS;
}

// This works after a fault too.
CUresult cuCtxGetDevice(CUdevice *device) {
  ENTER(NEEDS_INIT);
  REQUIRE(depth, CUDA_ERROR_INVALID_CONTEXT);
  REQUIRE(!current_context()->destroyed, CUDA_ERROR_CONTEXT_IS_DESTROYED);
  *device = current_context()->gpu.device;
  return CUDA_SUCCESS;
}

CUresult cuCtxSynchronize(void) {
  ENTER(NEEDS_CONTEXT);
  return wait_for_context(current_context());
}

static uint64_t *limit_of(struct context *context, int limit) {
  switch (limit) {
  case CU_LIMIT_STACK_SIZE: return &context->gpu.stack_limit;
  case CU_LIMIT_PRINTF_FIFO_SIZE: return &context->printf_limit;
  case CU_LIMIT_MALLOC_HEAP_SIZE: return &context->gpu.heap_limit;
  default: return NULL;
  }
}

CUresult cuCtxSetLimit(int limit, size_t value) {
  ENTER(NEEDS_CONTEXT);
  struct context *context = current_context();
  REQUIRE(limit_of(context, limit), CUDA_ERROR_UNSUPPORTED_LIMIT);
  REQUIRE(limit != CU_LIMIT_STACK_SIZE || value <= MAX_LOCAL_BYTES, CUDA_ERROR_INVALID_VALUE);
  REQUIRE(limit != CU_LIMIT_MALLOC_HEAP_SIZE || !context->heap_in_use, CUDA_ERROR_INVALID_VALUE);
  TRY(wait_for_context(context));
  *limit_of(context, limit) = value;
  return CUDA_SUCCESS;
}

CUresult cuCtxGetLimit(size_t *value, int limit) {
  ENTER(NEEDS_CONTEXT);
  REQUIRE(limit_of(current_context(), limit), CUDA_ERROR_UNSUPPORTED_LIMIT);
  *value = *limit_of(current_context(), limit);
  return CUDA_SUCCESS;
}
