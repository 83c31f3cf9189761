// SPDX-License-Identifier: GPL-3.0-or-later
// The kind, architecture and instruction sets of the host and of each device.
#include "gcc/bridge.h"

#include "emit/emit.h"
#include "offload/offload.h"
#include "target/target.h"

bool host_has(omp_device_kind_arch_isa trait, tree property) {
  if (!property || TREE_CODE(property) != IDENTIFIER_NODE)
    return false;
  if (trait == omp_device_kind)
    return id_equal(property, "any") || id_equal(property, "host") || id_equal(property, "cpu");
  return targetm.omp.device_kind_arch_isa &&
         targetm.omp.device_kind_arch_isa(trait, IDENTIFIER_POINTER(property)) == 1;
}

static bool gpu_has(omp_device_kind_arch_isa trait, tree property) {
  if (!property || TREE_CODE(property) != IDENTIFIER_NODE)
    return false;
  if (trait == omp_device_kind)
    return id_equal(property, "any") || id_equal(property, "nohost") || id_equal(property, "gpu");
  return id_equal(property, trait == omp_device_arch ? "nvptx" : device_architecture());
}

// The checking device runs the host's code, but is not the host.
static bool checking_device_has(omp_device_kind_arch_isa trait, tree property) {
  bool is_kind = trait == omp_device_kind && property && TREE_CODE(property) == IDENTIFIER_NODE;
  return is_kind && (id_equal(property, "host") || id_equal(property, "nohost"))
             ? id_equal(property, "nohost")
             : host_has(trait, property);
}

static tree off_host(void) {
  return invert_truthvalue(is_nonzero(runtime_call(RT_omp_is_initial_device)));
}

const device_traits gpu_traits = {gpu_has, on_device, true};
const device_traits checking_device_traits = {checking_device_has, off_host, false};
