// Linking, and the limits on kernels and their launches.
#include "harness.h"

#define VALUE(linkage, number)                                                                     \
  PREAMBLE linkage " .func (.param .u32 r) value() { st.param.u32 [r], " #number "; }"
#define USER                                                                                       \
  PREAMBLE                                                                                         \
  ".extern .func (.param .u32 r) value(); .extern .func unused(); .visible .global .u32 "          \
  "got[2];"                                                                                        \
  ".visible .entry k() { .reg .u32 %r; .param .u32 r; call (r), value; ld.param.u32 %r, [r];"      \
  "st.global.u32 [got], %r; }"

static char errors[500];

// The texts end with NULL.
static CUresult link_all(CUmodule *module, char **texts) {
  int options[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
  void *values[] = {errors, (void *)sizeof errors}, *image;
  CUlinkState link;
  size_t size;
  CUresult result = CUDA_SUCCESS;
  OK(cuLinkCreate_v2(2, options, values, &link));
  for (; *texts && !result; texts++)
    result =
        cuLinkAddData_v2(link, CU_JIT_INPUT_PTX, *texts, strlen(*texts) + 1, NULL, 0, NULL, NULL);
  if (!result && !(result = cuLinkComplete(link, &image, &size))) {
    // An image can be loaded twice, and from a copy.
    void *copy = memcpy(malloc(size), image, size);
    OK(cuModuleLoadData(module, image));
    OK(cuModuleLoadData(module, copy));
    free(copy);
  }
  OK(cuLinkDestroy(link));
  return result;
}

static uint32_t linked_value(char **texts) {
  CUmodule module;
  CUdeviceptr got;
  size_t size;
  OK(link_all(&module, texts));
  CUfunction kernel = function_in(module, "k"), none;
  RETURNS(CUDA_ERROR_NOT_FOUND, cuModuleGetFunction(&none, module, "value"));
  OK(cuModuleGetGlobal_v2(&got, &size, module, "got"));
  CHECK(size == 8);
  OK(launch(kernel, 1, 1, NULL, 0));
  uint32_t value = word_at(got);
  OK(cuModuleUnload(module));
  RETURNS(CUDA_ERROR_INVALID_HANDLE, launch(kernel, 1, 1, NULL, 0));
  return value;
}

static bool refused(const char *message, char **texts) {
  CUmodule module;
  RETURNS(CUDA_ERROR_INVALID_PTX, link_all(&module, texts));
  return strstr(errors, message);
}

#define TEXTS(...) ((char *[]){__VA_ARGS__, NULL})

static void linking(void) {
  CHECK(linked_value(TEXTS(VALUE("", 1), USER, VALUE(".visible", 2))) == 2);
  CHECK(linked_value(TEXTS(USER, VALUE(".weak", 3), VALUE(".weak", 4))) == 3);
  CHECK(linked_value(TEXTS(USER, VALUE(".weak", 5), VALUE(".visible", 6), VALUE(".weak", 7))) == 6);
  CHECK(refused("Undefined reference to 'value' in 'module 1'", TEXTS(USER, VALUE("", 1))));
  CHECK(refused("Multiple definition of 'value' in 'module 3', first defined in 'module 2'",
                TEXTS(USER, VALUE(".visible", 1), VALUE(".visible", 2))));
  CHECK(refused("Prototype doesn't match for 'value'",
                TEXTS(USER, PREAMBLE ".visible .func value() { }")));
  CHECK(refused("line 4; error", TEXTS(PREAMBLE "nonsense")));
  CHECK(refused("expected '}'", TEXTS(PREAMBLE ".entry k() { ret;")));
  CHECK(refused("sm_90 is higher", TEXTS(".version 7.8 .target sm_90 .address_size 64")));
  CHECK(refused("too much shared data",
                TEXTS(PREAMBLE ".shared .b8 a[30000]; .func f() { st.shared.b8 [a], 0; }"
                               ".entry k() { .shared .b8 b[19153]; call f; }")));
  CHECK(refused("too much parameter space",
                TEXTS(PREAMBLE ".entry k(.param .b8 a, .param .align 8 .b8 b[4089]) { }")));
}

static CUresult shaped(CUfunction kernel, unsigned grid_y, unsigned x, unsigned z,
                       unsigned shared) {
  return cuLaunchKernel(kernel, 1, grid_y, 1, x, 1, z, shared, NULL, NULL, NULL);
}

static void limits(void) {
  CUfunction any =
      kernel_of(PREAMBLE ".shared .b8 other[40000]; .entry k() { .shared .b8 own[1024]; }");
  CUfunction bounded = kernel_of(PREAMBLE ".entry k() .maxntid 96 { }");
  int value, blocks;
  OK(shaped(any, 1, 1024, 1, 47 << 10));
  RETURNS(CUDA_ERROR_INVALID_VALUE, shaped(any, 1, 513, 2, 0));
  RETURNS(CUDA_ERROR_INVALID_VALUE, shaped(any, 1, 1, 65, 0));
  RETURNS(CUDA_ERROR_INVALID_VALUE, shaped(any, 0, 1, 1, 0));
  RETURNS(CUDA_ERROR_INVALID_VALUE, shaped(any, 65536, 1, 1, 0));
  RETURNS(CUDA_ERROR_INVALID_VALUE, shaped(any, 1, 1, 1, 48 << 10));
  OK(cuFuncSetAttribute(any, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, 48 << 10));
  OK(shaped(any, 1, 1, 1, 48 << 10));
  OK(cuFuncGetAttribute(&value, CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, any));
  CHECK(value == 1024);
  RETURNS(CUDA_ERROR_INVALID_VALUE, shaped(bounded, 1, 97, 1, 0));
  OK(cuOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, any, 256, 0));
  CHECK(blocks == 4);
  OK(cuOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, any, 256, 48 << 10));
  CHECK(blocks == 2);
  OK(cuOccupancyMaxPotentialBlockSize(&blocks, &value, bounded, NULL, 0, 0));
  CHECK(value == 64 && blocks == 32);
}

static void parameters(void) {
  CUfunction kernel = kernel_of(
      PREAMBLE ".entry k(.param .u8 a, .param .u64 p, .param .u32 b) {"
               ".reg .u64 %p; .reg .u32 %a, %b; ld.param.u8 %a, [a]; ld.param.u32 %b, [b];"
               "ld.param.u64 %p, [p]; add.u32 %a, %a, %b; red.add.u32 [%p], %a; }");
  struct {
    uint8_t a;
    CUdeviceptr p;
    uint32_t b;
  } given = {1, zeroed(4), 20};
  size_t size = sizeof given;
  void *each[] = {&given.a, &given.p, &given.b};
  void *extra[] = {CU_LAUNCH_PARAM_BUFFER_POINTER, &given, CU_LAUNCH_PARAM_BUFFER_SIZE, &size,
                   NULL};
  OK(cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, NULL, each, NULL));
  given.b = 300;
  OK(cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, NULL, NULL, extra));
  given.b = 0;
  RETURNS(CUDA_ERROR_INVALID_VALUE, cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, NULL, each, extra));
  RETURNS(CUDA_ERROR_INVALID_VALUE, cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, NULL, NULL, NULL));
  CHECK(word_at(given.p) == 322);
}

int main(void) {
  start();
  linking();
  limits();
  parameters();
}
