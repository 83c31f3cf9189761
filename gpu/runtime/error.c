// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Messages, and the errors that stop a kernel. A device has only standard output.
#include "state.h"

static NOINLINE __attribute__((cold)) _Noreturn void stop(const char *message) {
  __builtin_printf("omp-lite: %s\n", message);
  __builtin_abort();
}

// The driver's printf takes no precision from an argument. A length of SIZE_MAX marks a C string.
static NOINLINE void report_directive(const char *severity, const char *text, size_t length) {
  char *copy =
      text && length != SIZE_MAX ? __builtin_memcpy(allocate(length + 1), text, length) : 0;
  __builtin_printf("omp-lite: %serror directive encountered%s%s\n", severity, text ? ": " : "",
                   copy ?: text ?: "");
  __builtin_free(copy);
}

void GOMP_warning(const char *text, size_t length) {
  report_directive("", text, length);
}

void GOMP_error(const char *text, size_t length) {
  report_directive("fatal error: ", text, length);
  __builtin_abort();
}

// ---- The C library ----

// newlib's ends only the one thread, and the program would go on without its work.
_Noreturn void exit(int status) {
  __builtin_printf("omp-lite: exit(%d) was called inside a target region\n", status);
  __builtin_abort();
}

// ---- What only the host can do ----

static _Noreturn void refuse_device_construct(void) {
  stop("a device construct was met inside a target region");
}

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"
#define MAPS size_t count, void **addresses, size_t *sizes, unsigned short *kinds

void GOMP_target_ext(int device, void (*fn)(void *), MAPS, unsigned flags, void **depend,
                     void **args) {
  refuse_device_construct();
}

void GOMP_target_data_ext(int device, MAPS) {
  refuse_device_construct();
}

void GOMP_target_end_data(void) {
  refuse_device_construct();
}

void GOMP_target_update_ext(int device, MAPS, unsigned flags, void **depend) {
  refuse_device_construct();
}

void GOMP_target_enter_exit_data(int device, MAPS, unsigned flags, void **depend) {
  refuse_device_construct();
}

void GOMP_teams_reg(void (*fn)(void *), void *data, unsigned num_teams, unsigned thread_limit,
                    unsigned flags) {
  stop("a teams construct on a device must be directly inside its target construct");
}

void omp_display_env(int verbose) {
  stop("omp_display_env was called inside a target region");
}
#pragma GCC diagnostic pop
