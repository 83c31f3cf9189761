// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// OMPT's device callbacks. Where a tool has both forms of one, it gets that which ends in _emi.
#include "device/ompt.h"

#include "tool/records.h"

static _Thread_local struct construct_event *current_construct;

static struct construct_event *enclosing(void) {
  static struct construct_event none;
  guard_tls_access();
  return current_construct ? current_construct : &none;
}

static ompt_data_t *data_of(struct construct_event *event) {
  return event->id ? &event->data : NULL;
}

static void emit_construct(struct construct_event *event, ompt_scope_endpoint_t endpoint) {
  if (CALLBACK(target_emi))
    EMIT(target_emi, event->kind, endpoint, event->device, event->task, event->target_task,
         &event->data, event->code);
  else
    EMIT(target, event->kind, endpoint, event->device, event->task, event->id, event->code);
}

void emit_construct_begin(struct construct_event *event, const struct device *device,
                          enum construct_kind kind, bool nowait, const void *code) {
  static const ompt_target_t kinds[] = {[CONSTRUCT_TARGET] = ompt_target,
                                        [CONSTRUCT_DATA] = ompt_target_enter_data,
                                        [CONSTRUCT_ENTER] = ompt_target_enter_data,
                                        [CONSTRUCT_EXIT] = ompt_target_exit_data,
                                        [CONSTRUCT_UPDATE] = ompt_target_update};
  event->id = 0;
  if (!watched(WATCH_ANY) || !this_tool_thread())
    return;
  struct tool_task *task = this_tool_thread()->task;
  bool has_task = task->flags & ompt_task_target;
  // The task that met a nowait construct may be long gone.
  *event = (struct construct_event){kinds[kind] + (nowait ? ompt_target_nowait - ompt_target : 0),
                                    device->number,
                                    has_task && !nowait ? &task->outer->data : &task->data,
                                    has_task ? &task->data : NULL,
                                    .id = tool_unique_id(),
                                    .code = code};
  current_construct = event;
  emit_construct(event, ompt_scope_begin);
}

void emit_construct_end(struct construct_event *event) {
  if (!event->id)
    return;
  emit_construct(event, ompt_scope_end);
  current_construct = NULL;
}

bool tool_wants_data(void) {
  return CALLBACK(target_data_op) || CALLBACK(target_data_op_emi);
}

static int number_of(const struct device *device) {
  int number = device ? device->number : 0;
  while (!device && device_if_found(number))
    number++;
  return number;
}

void emit_data(struct data_event *event, ompt_scope_endpoint_t endpoint) {
  if (likely(!tool_wants_data()))
    return;
  struct construct_event *construct = enclosing();
  int from = number_of(event->from_device), to = number_of(event->to_device);
  if (CALLBACK(target_data_op_emi))
    EMIT(target_data_op_emi, endpoint, construct->target_task, data_of(construct), &event->id,
         event->kind, (void *)event->from, from, (void *)event->to, to, event->size,
         construct->code);
  else if (endpoint == ompt_scope_begin)
    EMIT(target_data_op, construct->id, tool_unique_id(), event->kind, (void *)event->from, from,
         (void *)event->to, to, event->size, construct->code);
}

void emit_storage(ompt_target_data_op_t kind, const struct device *device, uintptr_t host,
                  uintptr_t memory, size_t size) {
  struct data_event event = {kind, NULL, device, host, memory, size, 0};
  emit_data(&event, ompt_scope_begin);
  emit_data(&event, ompt_scope_end);
}

void emit_launch(ompt_id_t *id, ompt_scope_endpoint_t endpoint, int teams) {
  if (CALLBACK(target_submit_emi))
    EMIT(target_submit_emi, endpoint, data_of(enclosing()), id, MAX(teams, 0));
  else if (endpoint == ompt_scope_begin)
    EMIT(target_submit, enclosing()->id, tool_unique_id(), MAX(teams, 0));
}

// No device has a trace of its own, so there is nothing to look up.
void emit_opened(struct device *device) {
  EMIT(device_initialize, device->number, device->backend->name, device, NULL, NULL);
}

void emit_closed(const struct device *device) {
  EMIT(device_finalize, device->number);
}

void emit_image(const struct device *device, const char *name, const void *data, unsigned serial) {
  if (name)
    EMIT(device_load, device->number, name, -1, (void *)-1, 0, (void *)data, (void *)-1, serial);
  else
    EMIT(device_unload, device->number, serial);
}
