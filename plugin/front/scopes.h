// SPDX-License-Identifier: GPL-3.0-or-later
// The braces that are open where the parser is about to read. The C++ parser takes all its tokens
// before it starts, so cannot be asked.
#ifndef OMP_LITE_FRONT_SCOPES_H
#define OMP_LITE_FRONT_SCOPES_H

#include "gcc/preprocessor.h"

// Is told of each token that the parser gets.
void follow_scopes(const cpp_token *previous, const cpp_token *next);
// Or at a namespace's.
bool is_at_file_scope(void);
bool is_in_class_body(void);
// Null outside a class's body, and for a class that has no name.
const char *current_class_name(void);
// Whether this is in a member function that is defined outside a class of that name.
bool is_in_member_of(const char *class_name);
// Whether the name may be a capture here, or has been seen where a reference is declared.
bool may_be_reference(cpp_hashnode *name);
// Appends each place where the name is in a `static` declaration of the innermost block, in C++.
struct static_name {
  cpp_hashnode *node;
  location_t location;
  unsigned block;
};
void list_static_names(cpp_hashnode *node, vec<static_name> *found);
// A number for the innermost block, or zero at file scope.
unsigned current_block_number(void);
bool is_block_open(unsigned number);
// As tokens for `put`, such as ":: outer :: inner". Empty for the global one.
const char *current_namespace_name(void);

#endif
