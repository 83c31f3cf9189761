// SPDX-License-Identifier: GPL-3.0-or-later
// Repairs what gfortran makes of a `workshare` construct, before any of it is read.
#ifndef OMP_LITE_READ_WORKSHARE_REPAIR_H
#define OMP_LITE_READ_WORKSHARE_REPAIR_H

void repair_workshares(tree *body);

#endif
