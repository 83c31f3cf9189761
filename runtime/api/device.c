// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Which devices there are, and their numbers and names. The host is the only one.
#include "api/device.h"

// Constructs used -1 for the default device before OpenMP gave that number to the host. So in
// their calls -2, which a false if clause also gives, is the host.
enum { CONSTRUCT_DEFAULT = -1, CONSTRUCT_HOST = -2 };

static const char host_uid[] = "OMP_INITIAL_DEVICE";

int device_plain_number(int device) {
  device = device == DEFAULT_DEVICE ? omp_get_default_device() : device;
  return device == INITIAL_DEVICE ? HOST_DEVICE : device;
}

bool device_exists(int device) {
  device = device_plain_number(device);
  if (device == HOST_DEVICE)
    return true;
  bool mandatory = settings_load()->offload == OFFLOAD_MANDATORY;
  if (device == INVALID_DEVICE)
    fatal(mandatory ? "OMP_TARGET_OFFLOAD is mandatory, but there is no device to offload to"
                    : "a device construct or routine was given omp_invalid_device");
  if (mandatory)
    fatal("OMP_TARGET_OFFLOAD is mandatory, but there is no device %d", device);
  return false;
}

void device_check_construct(int device) {
  if (device != CONSTRUCT_HOST)
    device_exists(device == CONSTRUCT_DEFAULT ? DEFAULT_DEVICE : device);
}

int omp_get_num_devices(void) {
  return 0;
}

int omp_get_initial_device(void) {
  return HOST_DEVICE;
}

int omp_get_device_num(void) {
  return HOST_DEVICE;
}

int omp_is_initial_device(void) {
  return true;
}

void omp_set_default_device(int device) {
  if (device != DEFAULT_DEVICE)
    current_task(this_member())->controls.default_device = device;
}

int omp_get_default_device(void) {
  return this_member()->task->controls.default_device;
}

const char *omp_get_uid_from_device(int device) {
  return device_plain_number(device) == HOST_DEVICE ? host_uid : NULL;
}

int omp_get_device_from_uid(const char *uid) {
  return uid && strcmp(uid, host_uid) == 0 ? INITIAL_DEVICE : INVALID_DEVICE;
}

// ---- A program registers the images that it has for other devices, and the host needs none ----

#pragma GCC diagnostic ignored "-Wunused-parameter"

void GOMP_offload_register(const void *table, int type, const void *image) {}
void GOMP_offload_unregister(const void *table, int type, const void *image) {}
void GOMP_offload_register_ver(unsigned version, const void *table, int type, const void *image) {}
void GOMP_offload_unregister_ver(unsigned version, const void *table, int type, const void *image) {
}

// The address on this device of a function that is `declare target indirect`.
void *GOMP_target_map_indirect_ptr(void *function) {
  return function;
}
