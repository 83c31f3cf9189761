// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Telling an OMPT tool what happens on a device. With no tool, each of these does nothing.
#ifndef OMP_LITE_DEVICE_OMPT_H
#define OMP_LITE_DEVICE_OMPT_H

#include "device/device.h"
#include "omp-tools.h"

struct construct_event {
  ompt_target_t kind;
  int device;
  ompt_data_t *task, *target_task, data;
  ompt_id_t id; // 0 if nobody watches.
  const void *code;
};

// The thread's operations between these two belong to the construct.
void emit_construct_begin(struct construct_event *event, const struct device *device,
                          enum construct_kind kind, bool nowait, const void *code);
void emit_construct_end(struct construct_event *event);

struct data_event {
  ompt_target_data_op_t kind;
  const struct device *from_device, *to_device; // NULL for the host.
  uintptr_t from, to;
  size_t size;
  ompt_id_t id;
};

bool tool_wants_data(void);
void emit_data(struct data_event *event, ompt_scope_endpoint_t endpoint);
// For ompt_target_data_alloc, _delete, _associate and _disassociate.
void emit_storage(ompt_target_data_op_t kind, const struct device *device, uintptr_t host,
                  uintptr_t memory, size_t size);
void emit_launch(ompt_id_t *id, ompt_scope_endpoint_t endpoint, int teams);
void emit_opened(struct device *device);
void emit_closed(const struct device *device);
// `name` is NULL as it is unloaded.
void emit_image(const struct device *device, const char *name, const void *data, unsigned serial);

#endif
