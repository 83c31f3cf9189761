// SPDX-License-Identifier: GPL-3.0-or-later
// Generated code reaches our runtime through stubs that the object itself carries, so that it can
// be linked with libgomp too. portable/portable.h describes them.
#ifndef OMP_LITE_EMIT_PORTABLE_H
#define OMP_LITE_EMIT_PORTABLE_H

// Makes the declaration of one of our runtime's own functions or variables refer to what stands for
// it in the portable code, and has that code added to the object.
void bind_to_portable(tree decl);

#endif
