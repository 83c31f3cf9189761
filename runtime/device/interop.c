// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Interop objects: a device, and perhaps a stream that the program hands to another library.
#include "device/interop.h"

#include "device/internal.h"

static const struct stream_operations *streams_of(const struct interop *interop) {
  return interop->device->backend->streams;
}

static _Noreturn void fail_interop(const struct interop *interop, const void *code) {
  device_failed(interop->device, "the interop construct at %s failed on device %d",
                location_of((struct origin){.code = code}).chars, interop->device->number);
}

struct interop *interop_create(struct device *device, bool has_stream, int runtime,
                               const void *code) {
  if (!device || !device->backend->streams)
    return NULL;
  struct interop *interop = allocate(sizeof *interop, 1, "an interop object");
  *interop = (struct interop){device, .runtime = runtime};
  if (has_stream && !(interop->stream = streams_of(interop)->take(device->ordinal)))
    fail_interop(interop, code);
  interop->handles = streams_of(interop)->handles(device->ordinal, interop->stream);
  return interop;
}

static bool waits_for(const struct stream_operations *streams, struct stream *waiter,
                      struct stream *other) {
  struct event *event = streams->record(other);
  bool waits = event && streams->stream_waits(waiter, event);
  if (event)
    streams->forget(event);
  return waits;
}

void interop_join(const struct interop *interop, struct stream *stream, const void *code) {
  if (interop->stream && !(waits_for(streams_of(interop), interop->stream, stream) &&
                           waits_for(streams_of(interop), stream, interop->stream)))
    fail_interop(interop, code);
}

void interop_synchronize(const struct interop *interop, const void *code) {
  if (interop->stream && load_acquire(&interop->device->state) == DEVICE_OPEN &&
      !streams_of(interop)->synchronize(interop->stream))
    fail_interop(interop, code);
}

void interop_destroy(struct interop *interop) {
  if (interop->stream && load_acquire(&interop->device->state) == DEVICE_OPEN)
    streams_of(interop)->give(interop->stream);
  free(interop);
}
