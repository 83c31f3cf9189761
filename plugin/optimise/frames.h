// SPDX-License-Identifier: GPL-3.0-or-later
#ifndef OMP_LITE_OPTIMISE_FRAMES_H
#define OMP_LITE_OPTIMISE_FRAMES_H

// Says that the file calls a task directly.
void keep_large_frames_apart(void);

#endif
