// For programs that call the simulated driver.
#pragma once

#include "../../gpu-simulator/driver-api.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PREAMBLE ".version 7.8\n.target sm_80\n.address_size 64\n"

#define CHECK(condition)                                                                           \
  ((condition) ? (void)0                                                                           \
               : (fprintf(stderr, "%s:%d: not %s\n", __FILE__, __LINE__, #condition), exit(1)))
#define RETURNS(expected, call) check_result(expected, call, __FILE__, __LINE__)
#define OK(call) RETURNS(CUDA_SUCCESS, call)

static inline const char *name_of(CUresult result) {
  const char *name;
  return cuGetErrorName(result, &name) ? "an unknown error" : name;
}

static inline void check_result(CUresult expected, CUresult got, const char *file, int line) {
  if (got == expected)
    return;
  fprintf(stderr, "%s:%d: %s, not %s\n", file, line, name_of(got), name_of(expected));
  exit(1);
}

static inline CUcontext start(void) {
  CUcontext context;
  OK(cuInit(0));
  OK(cuCtxCreate_v2(&context, 0, 0));
  return context;
}

static inline CUfunction function_in(CUmodule module, const char *name) {
  CUfunction function;
  OK(cuModuleGetFunction(&function, module, name));
  return function;
}

// The kernel `k` of some PTX.
static inline CUfunction kernel_of(const char *text) {
  CUmodule module;
  OK(cuModuleLoadData(&module, text));
  return function_in(module, "k");
}

static inline CUdeviceptr zeroed(size_t size) {
  CUdeviceptr memory;
  OK(cuMemAlloc_v2(&memory, size));
  OK(cuMemsetD8_v2(memory, 0, size));
  OK(cuCtxSynchronize());
  return memory;
}

static inline uint32_t word_at(CUdeviceptr address) {
  uint32_t word;
  OK(cuMemcpyDtoH_v2(&word, address, sizeof word));
  return word;
}

// For a kernel whose parameter is a pointer.
static inline CUresult launch(CUfunction kernel, int blocks, int threads, CUstream stream,
                              CUdeviceptr argument) {
  return cuLaunchKernel(kernel, blocks, 1, 1, threads, 1, 1, 0, stream, (void *[]){&argument},
                        NULL);
}

// Multiplies the word that its argument points to by 10, and adds 1.
#define APPEND_ONE                                                                                 \
  PREAMBLE ".entry k(.param .u64 p) { .reg .u64 %p; .reg .u32 %r; ld.param.u64 %p, [p];"           \
           "ld.u32 %r, [%p]; mad.lo.u32 %r, %r, 10, 1; st.u32 [%p], %r; }"
