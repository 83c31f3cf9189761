// SPDX-License-Identifier: GPL-3.0-or-later
// Warnings about the classic mistakes. They only read the function and its region tree.
#ifndef OMP_LITE_WARN_H
#define OMP_LITE_WARN_H

// Call once the function has been analysed, and before anything rewrites it.
void warn_about_function(tree body);

#endif
