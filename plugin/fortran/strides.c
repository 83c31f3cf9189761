// SPDX-License-Identifier: GPL-3.0-or-later
// A copy of an assumed-shape array has the strides of the original, which may leave gaps or run
// backwards. The size of its type allows for neither.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "emit/emit.h"
#include "fortran/fortran.h"
#include "fortran/objects.h"

bool is_strided(tree decl) {
  return lang_GNU_Fortran() && DECL_P(decl) && may_have_gaps(object_type(decl)) &&
         !is_class_container(object_type(lang_hooks.decls.omp_report_decl(decl)));
}

tree strided_size(tree decl, tree *lead) {
  tree type = object_type(decl), before = ssize_int(0), after = ssize_int(1);
  for (int i = 0; i < rank_of(type); i++) {
    tree steps = binary(MAX_EXPR, add_constant(declared_extent(type, i), -1), integer_zero_node);
    tree reach = evaluate(binary(MULT_EXPR, steps, declared_stride(type, i)));
    before = binary(MINUS_EXPR, before, binary(MIN_EXPR, reach, integer_zero_node));
    after = binary(PLUS_EXPR, after, binary(MAX_EXPR, reach, integer_zero_node));
  }
  tree each = size_of(TREE_TYPE(type)),
       size = binary(MULT_EXPR, each, binary(PLUS_EXPR, before, after));
  for (int i = 0; i < rank_of(type); i++)
    size =
        choose(compare(GT_EXPR, declared_extent(type, i), integer_zero_node), size, size_zero_node);
  *lead = evaluate(binary(MULT_EXPR, each, before));
  return size;
}

// What lies in the gaps belongs to someone else.
void copy_bytes(const elements &to, const elements &from) {
  tree has_gaps = new_label(), done = new_label(), packed = size_one_node;
  for (int i = 0; i < to.rank && to.strides[0]; i++) {
    emit_goto_if(compare(NE_EXPR, to.strides[i], packed), has_gaps);
    packed = binary(MULT_EXPR, packed, to.extents[i]);
  }
  emit_memcpy(to.start, from.start, bytes_in(to));
  if (!to.strides[0])
    return;
  emit_goto(done);
  emit_label(has_gaps);
  counted_loop loop = begin_loop(size_zero_node, to.count);
  emit_memcpy(address_of_element(to, loop.index), address_of_element(from, loop.index), to.size);
  end_loop(&loop);
  emit_label(done);
}

void copy_strided(tree decl, tree to, tree from) {
  elements own = elements_of(decl, to);
  copy_bytes(own, moved_to(own, address_of(from)));
}
