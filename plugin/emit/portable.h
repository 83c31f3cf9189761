// SPDX-License-Identifier: GPL-3.0-or-later
// Generated code reaches our runtime through stubs that the object itself carries, so that it can
// be linked with libgomp too. portable/portable.h describes them.
#ifndef OMP_LITE_EMIT_PORTABLE_H
#define OMP_LITE_EMIT_PORTABLE_H

// Makes the declaration of one of our runtime's own functions or variables refer to what stands for
// it in the portable code, and has that code added to the object.
void bind_to_portable(tree decl);
// Likewise for the function of portable/trials.h, once. It is for the last passes, which run after
// any bytecode has been written.
void bind_to_trials(tree decl);
// There is none for another size of pointer, as under -m32.
bool has_portable_code(void);

#endif
