// SPDX-License-Identifier: GPL-3.0-or-later
// The pass that moves each closure (emit/closure.h) into a function of its own.
#ifndef OMP_LITE_OUTLINE_OUTLINE_H
#define OMP_LITE_OUTLINE_OUTLINE_H

void outline_closures(void);

#endif
