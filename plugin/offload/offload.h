// SPDX-License-Identifier: GPL-3.0-or-later
// Offloading to NVIDIA GPUs.
//
// GCC writes the functions and variables that are marked for a device into the object file as
// GIMPLE, and at link time its offload compiler turns them into PTX. That compiler does not load
// the plugin, and links with GCC's own library for the device. target/gpu.c has the operations for
// such code. The host's compiler sees all of it too.
#ifndef OMP_LITE_OFFLOAD_H
#define OMP_LITE_OFFLOAD_H

// request.c
// Reads -foffload. Returns false, having said why, if it cannot be done.
bool read_offload_request(void);
// Code is compiled by what its plan says, and not by this.
bool is_offloading(void);
// The architecture that this file is compiled for, such as "sm_80".
const char *device_architecture(void);

// image.c
bool fits_device_register(tree type);
// Sends the function of a closure to the device.
void offload_closure(tree function, bool is_target_region);
// Adds the passes that make the device's image, or that keep GCC from making one.
void prepare_image(const char *plugin);

// primitives.c
void mark_object_as_native(void);
// Our runtime has a GPU only for a program with an image. This gives it one, if only an empty one.
void request_image(void);
void define_primitives(void *, void *);

// lanes.c
enum { WARP_SIZE = 32 };
#define ONE_LANE "on a GPU, only one lane of each warp works: "
// Returns the argument for IFN_GOMP_USE_SIMT and IFN_GOMP_SIMT_ENTER.
tree propose_lanes(unsigned construct);
// Says that a variable is declared after the lanes have parted.
void give_to_each_lane(tree decl);
void settle_lanes(void);

#endif
