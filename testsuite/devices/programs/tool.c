// An OMPT tool that prints the device's events, and a program for it to watch.
#include <omp-tools.h>
#include <stdio.h>

static void on_device(int device, const char *type, ompt_device_t *handle,
                      ompt_function_lookup_t lookup, const char *documentation) {
  (void)handle, (void)lookup, (void)documentation;
  printf("open %d %s, ", device, type);
}

static void on_target(ompt_target_t kind, ompt_scope_endpoint_t endpoint, int device,
                      ompt_data_t *task, ompt_data_t *target_task, ompt_data_t *target,
                      const void *code) {
  (void)target_task;
  if (endpoint == ompt_scope_begin && task && code)
    printf("construct %d on %d: ", (int)(target->value = kind), device);
  else
    printf("end %d, ", (int)target->value);
}

static int cells[3];

static void on_data(ompt_id_t target, ompt_id_t id, ompt_target_data_op_t kind, void *from,
                    int from_device, void *to, int to_device, size_t size, const void *code) {
  (void)target, (void)id, (void)code;
  static const char *const names[] = {"", "alloc", "to", "from", "delete"};
  if (from == cells || to == cells)
    printf("%s %zu %d>%d, ", names[kind], size, from_device, to_device);
}

static void on_submit(ompt_id_t target, ompt_id_t id, unsigned teams) {
  printf("launch %u, ", target && id ? teams : 0);
}

static int initialize(ompt_function_lookup_t lookup, int host, ompt_data_t *data) {
  (void)data;
  printf("host %d, ", host);
  ompt_set_callback_t set = (ompt_set_callback_t)lookup("ompt_set_callback");
  set(ompt_callback_device_initialize, (ompt_callback_t)on_device);
  set(ompt_callback_target_emi, (ompt_callback_t)on_target);
  set(ompt_callback_target_data_op, (ompt_callback_t)on_data);
  set(ompt_callback_target_submit, (ompt_callback_t)on_submit);
  return 1;
}

ompt_start_tool_result_t *ompt_start_tool(unsigned version, const char *runtime) {
  (void)version, (void)runtime;
  static ompt_start_tool_result_t tool = {initialize, NULL, {0}};
  return &tool;
}

int main(void) {
#pragma omp target data device(1) map(cells)
#pragma omp target device(1)
  cells[0]++;
}
