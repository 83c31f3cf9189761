// Interop objects. The driver's own calls stand for a library such as cuBLAS.
#include "gates.h"
#include "scenes.h"

#include <dlfcn.h>

#define DRIVER(name) ((int (*)())dlsym(dlopen("libcuda.so.1", RTLD_NOW), #name))

static void *stream_of(omp_interop_t object) {
  return omp_get_interop_ptr(object, omp_ipr_targetsync, NULL);
}

static void copy_on(omp_interop_t object, const int *to, const int *from) {
  CHECK(DRIVER(cuMemcpyDtoDAsync_v2)(omp_get_mapped_ptr(to, DEVICE),
                                     omp_get_mapped_ptr(from, DEVICE), sizeof *to,
                                     stream_of(object)) == 0);
}

static void check_names(omp_interop_t object) {
  omp_interop_rc_t rc;
  CHECK(omp_get_interop_int(object, omp_ipr_fr_id, &rc) == omp_ifr_cuda && rc == omp_irc_success);
  CHECK(strcmp(omp_get_interop_str(object, omp_ipr_fr_name, NULL), "cuda") == 0);
  CHECK(omp_get_interop_int(object, omp_ipr_vendor, NULL) == 11);
  CHECK(strcmp(omp_get_interop_str(object, omp_ipr_vendor_name, NULL), "nvidia") == 0);
  CHECK(strcmp(omp_get_interop_type_desc(object, omp_ipr_targetsync), "cudaStream_t") == 0);
  CHECK(!omp_get_interop_ptr(object, omp_ipr_platform, &rc) && rc == omp_irc_no_value);
  CHECK(!omp_get_interop_ptr(object, omp_ipr_device, &rc) && rc == omp_irc_type_int);
  CHECK(!omp_get_interop_int(object, omp_ipr_fr_name, &rc) && rc == omp_irc_type_str);
  CHECK(!omp_get_interop_str(object, omp_ipr_targetsync, &rc) && rc == omp_irc_type_ptr);
  CHECK(!omp_get_interop_int(object, 0, &rc) && rc == omp_irc_out_of_range);
}

static void properties(void) {
  omp_interop_t object, plain, host;
  omp_interop_rc_t rc;
  void *primary, *current;
#pragma omp interop init(target : host) device(HOST)
#pragma omp interop init(target : plain)
#pragma omp interop init(targetsync : object) device(1)
  check_names(object);
  CHECK(omp_get_interop_int(object, omp_ipr_device_num, NULL) == 1);
  CHECK(DRIVER(cuCtxGetCurrent)(&current) == 0);
  CHECK(DRIVER(cuDevicePrimaryCtxRetain)(
            &primary, (int)omp_get_interop_int(object, omp_ipr_device, NULL)) == 0);
  CHECK(omp_get_interop_ptr(object, omp_ipr_device_context, NULL) == primary && current == primary);
  CHECK(omp_get_interop_ptr(plain, omp_ipr_device_context, NULL) != primary);
  CHECK(!omp_get_interop_ptr(plain, omp_ipr_targetsync, &rc) && rc == omp_irc_no_value);
  CHECK(stream_of(object) && host == omp_interop_none);
#pragma omp interop destroy(object) destroy(plain)
  CHECK(object == omp_interop_none && plain == omp_interop_none);
}

// From GCC 15 the compiler passes the list of prefer_type, like this.
static void preferences(void) {
  void GOMP_interop(int, int, omp_interop_t **, const int *, const char **, int, omp_interop_t *,
                    int, omp_interop_t **, unsigned, void **);
  const char *sycl_then_driver = "\x80\4\x80ompx_a\0\0\x80\2\x80\0";
  omp_interop_t object;
  GOMP_interop(0, 1, &(omp_interop_t *){&object}, &(int){2}, &sycl_then_driver, 0, NULL, 0, NULL, 0,
               NULL);
  CHECK(omp_get_interop_int(object, omp_ipr_fr_id, NULL) == omp_ifr_cuda_driver);
  CHECK(strcmp(omp_get_interop_type_desc(object, omp_ipr_targetsync), "CUstream") == 0);
}

static void waiting(void) {
  int a = 0, b = 0;
  omp_interop_t object;
#pragma omp target data map(tofrom : a, b)
  {
#pragma omp target nowait depend(out : a) map(tofrom : a)
    a = 3;
#pragma omp interop init(targetsync : object) depend(in : a)
    copy_on(object, &b, &a);
#pragma omp interop destroy(object)
  }
  CHECK(b == 3);
}

// The first interop construct returns only when the four regions are on their streams, and the gate
// is still shut. So nothing but events orders them, the library's copy and the last region.
static void diamond(void) {
  int a = 0, b = 0, c = 0, d = 0, e = 0;
  omp_interop_t object;
#pragma omp target data map(tofrom : a, b, c, d, e)
  {
#pragma omp target nowait depend(out : a) map(tofrom : a)
    pass(0), a = 1;
#pragma omp target nowait depend(in : a) depend(out : b) map(tofrom : a, b)
    b = a + 10;
#pragma omp target nowait depend(in : a) depend(out : c) map(tofrom : a, c)
    c = a + 100;
#pragma omp target nowait depend(in : b, c) depend(out : d) map(tofrom : b, c, d)
    d = b + c;
#pragma omp interop init(targetsync : object) depend(in : d) nowait
    copy_on(object, &e, &d);
#pragma omp interop destroy(object) depend(out : e) nowait
#pragma omp target nowait depend(inout : e) map(tofrom : e)
    e++;
    open_gate(0);
#pragma omp taskwait
  }
  CHECK(d == 112 && e == 113);
}

SCENES(SCENE(properties), SCENE(preferences), SCENE(waiting), SCENE(diamond))
