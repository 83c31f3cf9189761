// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Opening the CUDA driver, and words for its errors.
#include "device/cuda/driver.h"

#include <dlfcn.h>
#include <stdarg.h>
#include <stdio.h>

struct cuda_driver driver;

// Only a thread that has had a failure pays for the room.
struct failure *driver_failure(void) {
  static _Thread_local struct failure *failure;
  guard_tls_access();
  if (!failure)
    failure = allocate_zeroed(sizeof *failure, 1, "a message");
  return failure;
}

bool fail_because(const char *format, ...) {
  struct failure *failure = driver_failure();
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(failure->text, sizeof failure->text, format, arguments);
  va_end(arguments);
  failure->kind = FAILED_CALL;
  return false;
}

// After one of these, every call in the context fails in the same way.
static bool is_kernel_fault(CUresult result) {
  return result == CUDA_ERROR_ILLEGAL_ADDRESS || result == CUDA_ERROR_LAUNCH_TIMEOUT ||
         result == CUDA_ERROR_ASSERT ||
         (result >= CUDA_ERROR_HARDWARE_STACK_ERROR && result <= CUDA_ERROR_LAUNCH_FAILED);
}

bool driver_fail(CUresult result, const char *call) {
  const char *name = NULL, *text = NULL;
  driver.cuGetErrorName(result, &name);
  driver.cuGetErrorString(result, &text);
  if (name && text)
    fail_because("%s (%s, from %s)%s", text, name, call,
                 result == CUDA_ERROR_LAUNCH_FAILED ? ", as when a region aborts" : "");
  else
    fail_because("error %d from %s", result, call);
  driver_failure()->kind = is_kernel_fault(result)              ? KERNEL_FAULT
                           : result == CUDA_ERROR_OUT_OF_MEMORY ? OUT_OF_MEMORY
                                                                : FAILED_CALL;
  return false;
}

bool driver_open(void) {
  static const struct {
    const char *symbol;
    void *slot;
  } calls[] = {
#define CALL(name, suffix, parameters) {#name suffix, &driver.name},
#include "device/cuda/driver.def"
  };
  void *library = load_library("libcuda.so.1");
  if (!library) {
    const char *error = dlerror();
    return fail_because("%s", error ? error : "a static program cannot load the CUDA driver");
  }
  for (size_t i = 0; i < COUNT_OF(calls); i++) {
    void *function = dlsym(library, calls[i].symbol);
    if (!function) {
      dlerror();
      return fail_because("libcuda.so.1 has no %s", calls[i].symbol);
    }
    memcpy(calls[i].slot, &function, sizeof function);
  }
  // It tells apart the instances of a partitioned GPU, which have one UUID in the first version.
  void *newer = dlsym(library, "cuDeviceGetUuid_v2");
  dlerror();
  if (newer)
    driver.cuDeviceGetUuid = newer;
  return CUDA(cuInit, 0);
}
