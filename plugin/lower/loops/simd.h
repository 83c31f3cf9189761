// SPDX-License-Identifier: GPL-3.0-or-later
// What a loop keeps for each iteration or lane: simd, scan, linear and conditional lastprivate.
#ifndef OMP_LITE_LOWER_LOOPS_SIMD_H
#define OMP_LITE_LOWER_LOOPS_SIMD_H

// conditional.c
gimple_seq note_assignments(const region *r, gimple_seq body);
unsigned start_conditionals(region *r);
void copy_out_conditionals(region *r);

// linear.c
void prepare_linears(region *r);
void start_linears(region *r, tree first_iteration);
void step_linears(region *r);

// simd.c
tree ask_vectoriser(const region *r, internal_fn question, tree argument);
struct counted_loop begin_lane_loop(const region *r);
tree lane_array(const variable *v, unsigned most_lanes);
tree in_lane(tree array, tree lane);
void stand_for_lane(variable *v, tree array, const region *r);
void begin_lanes(region *r);
void emit_simd_marker(region *r);
void find_lane(region *r);
void emit_body_in_lane(region *r);
void end_lanes(region *r);

// warp.c
bool may_use_warp(const region *r);
tree try_warp(region *r);

// scan.c
#define FOR_EACH_SCANNED(v, r)                                                                     \
  FOR_EACH_COPY (v, r)                                                                             \
    if ((v)->is_scanned)
bool has_scan(const region *r);
void run_scan(region *r, iteration_range range);

// scan-lanes.c
bool scans_in_lanes(const region *r);
void begin_scan_lanes(region *r, unsigned most_lanes);
void lower_scan_in_lanes(region *block, region *loop, bool is_input_phase);
void end_scan_lanes(region *r);

#endif
