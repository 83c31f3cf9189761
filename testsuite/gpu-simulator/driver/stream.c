// Streams, events and host functions.
#include "driver/driver.h"

struct event {
  struct context *context;
  bool timed, destroyed;
  // Of its last record; the stream is NULL if there has been none.
  struct mark mark;
  uint64_t time;
};

static LIST(struct event *) events;

struct stream *new_stream(struct context *context, bool blocking) {
  struct stream *stream = allocate(sizeof *stream);
  *stream = (struct stream){context, context->streams.count, blocking, .first = NULL};
  APPEND(context->streams, stream);
  return stream;
}

static struct stream *stream_of_thread(struct context *context) {
  FOR_EACH (stream, context->streams)
    if (!(*stream)->destroyed && pthread_equal((*stream)->thread, pthread_self()))
      return *stream;
  struct stream *stream = new_stream(context, true);
  stream->thread = pthread_self();
  return stream;
}

// A stream that was created knows its context, so needs no current one.
CUresult find_stream(CUstream handle, struct stream **stream) {
  struct context *context = current_context();
  if (!handle || handle == CU_STREAM_LEGACY || handle == CU_STREAM_PER_THREAD) {
    REQUIRE(context, CUDA_ERROR_INVALID_CONTEXT);
    REQUIRE(!context->destroyed, CUDA_ERROR_CONTEXT_IS_DESTROYED);
    handle = handle == CU_STREAM_PER_THREAD ? stream_of_thread(context) : context->legacy;
  }
  REQUIRE(!handle->destroyed, CUDA_ERROR_INVALID_HANDLE);
  *stream = handle;
  return handle->context->gpu.error;
}

CUresult cuStreamCreate(CUstream *stream, unsigned flags) {
  ENTER(NEEDS_CONTEXT);
  REQUIRE(stream && flags <= CU_STREAM_NON_BLOCKING, CUDA_ERROR_INVALID_VALUE);
  *stream = new_stream(current_context(), !flags);
  return CUDA_SUCCESS;
}

// Its work goes on.
CUresult cuStreamDestroy_v2(CUstream stream) {
  ENTER(NEEDS_INIT);
  REQUIRE(stream > CU_STREAM_PER_THREAD && !stream->destroyed, CUDA_ERROR_INVALID_HANDLE);
  stream->destroyed = true;
  return stream->context->gpu.error;
}

CUresult cuStreamSynchronize(CUstream stream) {
  ENTER(NEEDS_INIT);
  TRY(find_stream(stream, &stream));
  return wait_for(end_of(stream));
}

CUresult cuStreamQuery(CUstream stream) {
  ENTER(NEEDS_INIT);
  TRY(find_stream(stream, &stream));
  return query(end_of(stream));
}

struct host_call {
  struct work work;
  CUstreamCallback callback;
  CUhostFn function;
  CUstream handle;
  void *data;
};

// After a fault, only a callback is called.
static void make_host_call(struct work *work, CUresult error) {
  const struct host_call *call = (struct host_call *)work;
  if (call->callback)
    call->callback(call->handle, error, call->data);
  else if (!error)
    call->function(call->data);
}

static CUresult submit_host_call(struct host_call call) {
  ENTER(NEEDS_INIT);
  struct stream *stream;
  TRY(find_stream(call.handle, &stream));
  REQUIRE(call.callback || call.function, CUDA_ERROR_INVALID_VALUE);
  call.work.call = make_host_call;
  submit(stream, memcpy(allocate(sizeof call), &call, sizeof call));
  return CUDA_SUCCESS;
}

CUresult cuStreamAddCallback(CUstream stream, CUstreamCallback callback, void *data,
                             unsigned flags) {
  REQUIRE(!flags, CUDA_ERROR_INVALID_VALUE);
  return submit_host_call((struct host_call){.callback = callback, .handle = stream, .data = data});
}

CUresult cuLaunchHostFunc(CUstream stream, CUhostFn function, void *data) {
  return submit_host_call((struct host_call){.function = function, .handle = stream, .data = data});
}

static CUresult check_event(const struct event *event) {
  REQUIRE(event && !event->destroyed, CUDA_ERROR_INVALID_HANDLE);
  REQUIRE(!event->context->destroyed, CUDA_ERROR_CONTEXT_IS_DESTROYED);
  return event->context->gpu.error;
}

CUresult cuEventCreate(CUevent *event, unsigned flags) {
  ENTER(NEEDS_CONTEXT);
  REQUIRE(event && flags < 8, CUDA_ERROR_INVALID_VALUE);
  *event = allocate(sizeof **event);
  **event = (struct event){current_context(), .timed = !(flags & CU_EVENT_DISABLE_TIMING)};
  APPEND(events, *event);
  return CUDA_SUCCESS;
}

CUresult cuEventDestroy_v2(CUevent event) {
  ENTER(NEEDS_INIT);
  TRY(check_event(event));
  event->destroyed = true;
  return CUDA_SUCCESS;
}

struct record {
  struct work work;
  struct event *event;
};

static void stamp_event(struct work *work) {
  struct event *event = ((struct record *)work)->event;
  if (event->mark.stream == work->stream)
    event->time = nanoseconds();
}

CUresult cuEventRecord(CUevent event, CUstream stream) {
  ENTER(NEEDS_INIT);
  TRY(check_event(event));
  TRY(find_stream(stream, &stream));
  REQUIRE(event->context == stream->context, CUDA_ERROR_INVALID_HANDLE);
  struct record *record = allocate(sizeof *record);
  record->work.finish = stamp_event, record->event = event;
  submit(stream, &record->work);
  event->mark = (struct mark){stream, stream->submitted};
  return CUDA_SUCCESS;
}

CUresult cuStreamWaitEvent(CUstream stream, CUevent event, unsigned flags) {
  ENTER(NEEDS_INIT);
  TRY(check_event(event));
  TRY(find_stream(stream, &stream));
  REQUIRE(!flags, CUDA_ERROR_INVALID_VALUE);
  struct work *work = allocate(sizeof *work);
  if (event->mark.stream)
    APPEND(work->awaited, event->mark);
  submit(stream, work);
  return CUDA_SUCCESS;
}

CUresult cuEventQuery(CUevent event) {
  ENTER(NEEDS_INIT);
  TRY(check_event(event));
  return event->mark.stream ? query(event->mark) : CUDA_SUCCESS;
}

CUresult cuEventSynchronize(CUevent event) {
  ENTER(NEEDS_INIT);
  TRY(check_event(event));
  return event->mark.stream ? wait_for(event->mark) : CUDA_SUCCESS;
}

CUresult cuEventElapsedTime_v2(float *milliseconds, CUevent start, CUevent end) {
  ENTER(NEEDS_INIT);
  TRY(check_event(start));
  TRY(check_event(end));
  REQUIRE(start->timed && end->timed && start->mark.stream && end->mark.stream,
          CUDA_ERROR_INVALID_HANDLE);
  REQUIRE(is_reached(start->mark) && is_reached(end->mark), CUDA_ERROR_NOT_READY);
  *milliseconds = (int64_t)(end->time - start->time) / 1e6;
  return CUDA_SUCCESS;
}
CUresult cuEventElapsedTime(float *, CUevent, CUevent) ALIAS_OF(cuEventElapsedTime_v2);
