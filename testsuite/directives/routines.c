// The routines and constants that omp.h has gained since GCC 11 mean what the runtime means.
// { dg-do run { target lite } }
#include "../lowering/check.h"

#include <stdint.h>
#include <string.h>

static void tasks_and_teams(void) {
  int in_task = 0;
#pragma omp task shared(in_task) if (0)
  in_task = omp_in_explicit_task();
  CHECK(in_task && !omp_in_explicit_task());

  omp_set_num_teams(3);
  omp_set_teams_thread_limit(2);
  CHECK(omp_get_max_teams() == 3 && omp_get_teams_thread_limit() == 2);
  CHECK(omp_proc_bind_primary == 2);
}

static void allocators(void) {
  int *cells = (int *)omp_aligned_calloc(256, 4, sizeof *cells, omp_default_mem_alloc);
  CHECK((uintptr_t)cells % 256 == 0 && cells[3] == 0);
  cells[3] = 7;
  cells = (int *)omp_realloc(cells, 4096, omp_default_mem_alloc, omp_default_mem_alloc);
  CHECK(cells[3] == 7);
  omp_free(cells, omp_default_mem_alloc);
}

static void device_memory(void) {
  int host = omp_get_initial_device();
  char from[] = "abcd", to[] = "....";
  CHECK(omp_get_device_num() == host && omp_get_mapped_ptr(from, omp_initial_device) == from);
  CHECK(omp_target_is_accessible(from, sizeof from, omp_initial_device));
  CHECK(omp_target_memcpy_async(to, from, 2, 1, 2, host, host, 0, NULL) == 0);
#pragma omp taskwait
  CHECK(omp_target_memset(to, '-', 1, host) == to && strcmp(to, "-cd.") == 0);
  int named = omp_get_device_from_uid(omp_get_uid_from_device(host));
  CHECK(named == host || named == omp_initial_device);
  CHECK(omp_get_device_from_uid("no such device") == omp_invalid_device);
}

static void interop_properties(void) {
  omp_interop_rc_t outcome = omp_irc_success;
  CHECK(!omp_get_interop_int(omp_interop_none, omp_ipr_fr_id, &outcome));
  CHECK(outcome == omp_irc_empty && omp_get_interop_rc_desc(omp_interop_none, outcome));
  CHECK(!omp_get_interop_ptr(omp_interop_none, (omp_interop_property_t)(omp_ipr_first - 1),
                             &outcome));
  CHECK(outcome == omp_irc_out_of_range);
  CHECK(!omp_get_interop_str(omp_interop_none, omp_ipr_vendor_name, &outcome));
  CHECK(outcome == omp_irc_empty && omp_get_num_interop_properties(omp_interop_none) == 0);
  CHECK(strcmp(omp_get_interop_name(omp_interop_none, omp_ipr_fr_id), "fr_id") == 0);
  CHECK(strcmp(omp_get_interop_name(omp_interop_none, omp_ipr_device_num), "device_num") == 0);
  CHECK(strcmp(omp_get_interop_name(omp_interop_none, omp_ipr_targetsync), "targetsync") == 0);
}

int main(void) {
  tasks_and_teams();
  allocators();
  device_memory();
  interop_properties();
}
