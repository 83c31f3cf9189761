// SPDX-License-Identifier: GPL-3.0-or-later
// What differs between the vectorisers of GCC's releases.
#ifndef OMP_LITE_VECTORISER_H
#define OMP_LITE_VECTORISER_H

// Newer ones call a `declare simd` function as soon as its arguments are ready, and so perhaps
// before a store whose result it reads.
static const bool vectoriser_hoists_calls = BUILDING_GCC_MAJOR > 14;

#endif
