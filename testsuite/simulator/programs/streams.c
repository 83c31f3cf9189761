// The order of work. A test of what may go wrong is repeated, as the order is a matter of chance.
#include "harness.h"

#include <pthread.h>
#include <semaphore.h>

enum { TRIES = 40 };
static CUfunction append_one;
static CUdeviceptr word;
static uint32_t *pinned;

static CUstream new_stream(unsigned flags) {
  CUstream stream;
  OK(cuStreamCreate(&stream, flags));
  return stream;
}

// How often a kernel in `second` ran before a set in `first`, which was submitted earlier.
static int overtakings(CUstream first, CUstream second, bool with_event) {
  int count = 0;
  CUevent event;
  OK(cuEventCreate(&event, CU_EVENT_DISABLE_TIMING));
  for (int i = 0; i < TRIES; i++) {
    OK(cuMemsetD32Async(word, 5, 1, first));
    OK(cuEventRecord(event, first));
    if (with_event)
      OK(cuStreamWaitEvent(second, event, 0));
    OK(launch(append_one, 1, 1, second, word));
    OK(cuStreamSynchronize(second));
    OK(cuCtxSynchronize());
    count += word_at(word) != 51;
  }
  OK(cuEventDestroy_v2(event));
  return count;
}

static void order_between_streams(void) {
  CUstream a = new_stream(0), b = new_stream(0), apart = new_stream(CU_STREAM_NON_BLOCKING);
  CHECK(overtakings(a, a, false) == 0);
  CHECK(overtakings(a, b, false) > 0);
  CHECK(overtakings(a, b, true) == 0);
  CHECK(overtakings(NULL, a, false) == 0);
  CHECK(overtakings(a, NULL, false) == 0);
  CHECK(overtakings(NULL, apart, false) > 0);
  CHECK(overtakings(CU_STREAM_PER_THREAD, a, false) > 0);
}

static void calls_return_early(void) {
  CUstream stream = new_stream(CU_STREAM_NON_BLOCKING);
  int unfinished = 0, read_late = 0, arrived_late = 0;
  for (uint32_t i = 1; i <= TRIES; i++) {
    pinned[0] = 0, pinned[1] = 0;
    OK(cuMemcpyHtoDAsync_v2(word, &pinned[0], 4, stream));
    OK(cuMemcpyDtoHAsync_v2(&pinned[1], word, 4, stream));
    pinned[0] = i;
    unfinished += cuStreamQuery(stream) == CUDA_ERROR_NOT_READY;
    OK(cuStreamSynchronize(stream));
    read_late += pinned[1] == i;

    // Pageable memory is read at once, but even this call does not wait for it to arrive.
    uint32_t pageable = 1000 + i;
    OK(cuMemcpyHtoD_v2(word, &pageable, 4));
    pageable = 0;
    OK(cuMemcpyDtoHAsync_v2(&pageable, word, 4, stream));
    OK(cuStreamSynchronize(stream));
    arrived_late += pageable != 1000 + i;
    CHECK(word_at(word) == 1000 + i);
  }
  CHECK(unfinished > 0 && read_late > 0 && arrived_late > 0);
}

static sem_t called;
static uint32_t seen;
static CUresult status, from_inside;
static pthread_t caller;

static void host_function(void *data) {
  seen = *(uint32_t *)data, caller = pthread_self(), from_inside = cuCtxSynchronize();
  sem_post(&called);
}

static void callback(CUstream stream, CUresult error, void *data) {
  status = stream == data ? error : CUDA_ERROR_INVALID_HANDLE;
  sem_post(&called);
}

static void host_functions_run_by_themselves(void) {
  CUstream stream = new_stream(0);
  *pinned = 7;
  OK(launch(append_one, 1, 1, stream, (CUdeviceptr)pinned));
  OK(cuLaunchHostFunc(stream, host_function, pinned));
  OK(launch(append_one, 1, 1, stream, (CUdeviceptr)pinned));
  OK(cuStreamDestroy_v2(stream));
  sem_wait(&called);
  CHECK(seen == 71 && !pthread_equal(caller, pthread_self()) &&
        from_inside == CUDA_ERROR_NOT_PERMITTED);
  while (__atomic_load_n(pinned, __ATOMIC_ACQUIRE) != 711)
    continue;
  RETURNS(CUDA_ERROR_INVALID_HANDLE, cuStreamSynchronize(stream));
}

// The first kernel can end only if the second runs meanwhile.
static void kernels_overlap(void) {
  CUfunction wait =
      kernel_of(PREAMBLE ".entry k(.param .u64 p) { .reg .u64 %p; .reg .u32 %r; .reg .pred %q;"
                         "ld.param.u64 %p, [p]; again: ld.volatile.u32 %r, [%p];"
                         "setp.eq.u32 %q, %r, 0; @%q bra again; }");
  CUstream a = new_stream(0), b = new_stream(0);
  CUevent start, end;
  float time;
  OK(cuEventCreate(&start, 0));
  OK(cuEventCreate(&end, 0));
  OK(cuMemsetD32_v2(word, 0, 1));
  OK(cuEventRecord(start, a));
  OK(launch(wait, 1, 1, a, word));
  OK(cuEventRecord(end, a));
  for (int i = 0; i < TRIES; i++)
    RETURNS(CUDA_ERROR_NOT_READY, cuEventQuery(end));
  RETURNS(CUDA_ERROR_NOT_READY, cuEventElapsedTime(&time, start, end));
  OK(launch(append_one, 1, 1, b, word));
  OK(cuEventSynchronize(end));
  OK(cuEventElapsedTime(&time, start, end));
  CHECK(time > 0);
}

static void *append_by_thread(void *context) {
  OK(cuCtxSetCurrent(context));
  CUstream stream = new_stream(CU_STREAM_NON_BLOCKING);
  CUdeviceptr own = zeroed(4);
  for (int i = 0; i < 200; i++) {
    OK(cuMemsetD32Async(own, i, 1, stream));
    OK(launch(append_one, 1, 1, stream, own));
    OK(cuStreamSynchronize(stream));
    CHECK(word_at(own) == 10u * i + 1);
  }
  return NULL;
}

static void several_threads(CUcontext context) {
  pthread_t threads[4];
  for (int i = 0; i < 4; i++)
    pthread_create(&threads[i], NULL, append_by_thread, context);
  for (int i = 0; i < 4; i++)
    pthread_join(threads[i], NULL);
}

static sem_t gate;

static void wait_at_gate(void *unused) {
  (void)unused;
  sem_wait(&gate);
}

// After a fault a callback is told of it, and a host function is not called.
static void fault_reaches_callback(void) {
  CUstream stream = new_stream(0);
  seen = 0;
  OK(cuLaunchHostFunc(stream, wait_at_gate, NULL));
  OK(launch(append_one, 1, 1, stream, 0));
  OK(cuLaunchHostFunc(stream, host_function, pinned));
  OK(cuStreamAddCallback(stream, callback, stream, 0));
  sem_post(&gate);
  sem_wait(&called);
  CHECK(status == CUDA_ERROR_ILLEGAL_ADDRESS && !seen);
  RETURNS(CUDA_ERROR_ILLEGAL_ADDRESS, cuStreamQuery(stream));
}

int main(void) {
  CUcontext context = start();
  append_one = kernel_of(APPEND_ONE), word = zeroed(4);
  OK(cuMemAllocHost_v2((void **)&pinned, 8));
  sem_init(&called, 0, 0), sem_init(&gate, 0, 0);
  order_between_streams();
  calls_return_early();
  host_functions_run_by_themselves();
  kernels_overlap();
  several_threads(context);
  fault_reaches_callback();
}
