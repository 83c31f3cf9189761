// SPDX-License-Identifier: GPL-3.0-or-later
// The names that the user knows variables and directives by. All the strings last until the
// compiler exits.
#ifndef OMP_LITE_IR_NAMES_H
#define OMP_LITE_IR_NAMES_H

const char *phrase(const char *format, ...) ATTRIBUTE_PRINTF_1;
// What the user calls `decl`, or NULL if it is the compiler's own.
const char *user_name(tree decl);
// The same for an access, as in "s.count" or "a[...]".
const char *user_name_of_access(tree reference);
// As a reduction clause spells it, for a variable of this type. NULL if there is no such reduction.
const char *operator_name(tree_code code, tree type);
// The leaves before and after `r` in the directive that the user wrote, if there are any.
const region *previous_leaf(const region *r);
const region *next_leaf(const region *r);
const region *first_leaf(const region *r);
// The whole of that directive's name, as in "parallel for simd".
const char *directive_name(const region *r);

#endif
