// SPDX-License-Identifier: GPL-3.0-or-later
// What offloading needs that GCC 11 lacks. There it is refused, but has to compile.
#ifndef OMP_LITE_OFFLOADING_H
#define OMP_LITE_OFFLOADING_H

#if BUILDING_GCC_MAJOR < 12
#define OPT_foffload_options_ OPT_foffload_
#endif

// Whether the device's library can run more teams than there are blocks.
static const bool HAS_GOMP_TEAMS4 = BUILDING_GCC_MAJOR >= 12;

#endif
