// SPDX-License-Identifier: GPL-3.0-or-later
// Offloading to NVIDIA GPUs.
//
// GCC writes the functions and variables that are marked for a device into the object file as
// GIMPLE, and at link time its offload compiler turns them into PTX. That compiler does not load
// the plugin, and links with GCC's own library for the device. So such code is lowered once, for
// both sides, in libgomp's terms. Where the two should differ it tests on_device(), which each
// compiler folds for itself.
#ifndef OMP_LITE_OFFLOAD_H
#define OMP_LITE_OFFLOAD_H

struct region;

// request.c
// Reads -foffload. Returns false, having said why, if it cannot be done.
bool read_offload_request(void);
bool is_offloading(void);
// The architecture that this file is compiled for, such as "sm_80".
const char *device_architecture(void);

// image.c
// Whether code in `r`, or with no region that of the current function, is for any device.
bool may_run_on_device(const region *r);
// Whether it also goes to the offload compiler.
bool is_device_code(const region *r);
// For such code: whether it is the device's copy that is running.
tree on_device(void);
// Whether the device's compiler is sure to drop the code under a test for the host.
bool drops_host_branches(void);
bool fits_device_register(tree type);
// After analysis. On a device, threads fold their results in atomically, so need an address.
void prepare_device_reductions(tree *body);
// Sends the function of a closure to the device, if it is a target region's or its parent goes.
void offload_closure(tree function, bool is_target_region);
// Once a function has a control-flow graph.
void request_device_lowering(void);
// After early optimisation.
void complete_image(void);
void withhold_image(void *, void *);

// addition.c
// On the device, with the lanes together: adds atomically, if the GPU has an instruction for it.
// Returns the label for end_if, to follow the code that does without.
tree try_floating_addition(tree address, tree value);

// lanes.c
enum { WARP_SIZE = 32 };
#define ONE_LANE "on a GPU, only one lane of each warp works: "
// Returns the argument for IFN_GOMP_USE_SIMT and IFN_GOMP_SIMT_ENTER.
tree propose_lanes(unsigned construct, bool was_asked_for);
// Says that a variable is declared after the lanes have parted.
void give_to_each_lane(tree decl);
void settle_lanes(void);

#endif
