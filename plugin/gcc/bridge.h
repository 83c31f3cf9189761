// SPDX-License-Identifier: GPL-3.0-or-later
// The one home of GCC's headers, and of what needs C++ classes or differs between GCC versions.
#ifndef OMP_LITE_BRIDGE_H
#define OMP_LITE_BRIDGE_H

#include "gcc-plugin.h"
#include "backend.h"
#include "target.h"
#include "rtl.h"
#include "tree.h"
#include "gimple.h"
#include "memmodel.h"
#include "tree-pass.h"
#include "ssa.h"
#include "cgraph.h"
#include "alias.h"
#include "calls.h"
#include "varasm.h"
#include "diagnostic.h"
#include "fold-const.h"
#include "stor-layout.h"
#include "stringpool.h"
#include "attribs.h"
#include "langhooks.h"
#include "tree-iterator.h"
#include "tree-inline.h"
#include "tree-ssa.h"
#include "gimplify.h"
#include "gimple-iterator.h"
#include "gimple-fold.h"
#include "gimple-walk.h"
#include "tree-cfg.h"
#include "tree-dfa.h"
#include "tree-pretty-print.h"
#include "gimplify-me.h"
#include "cfgloop.h"
#include "tree-scalar-evolution.h"
#include "tree-ssa-loop.h"
#include "tree-ssa-loop-ivopts.h"
#include "tree-ssa-loop-manip.h"
#include "context.h"
#include "opts.h"
#include "splay-tree.h"
#include "omp-general.h"
#include "gomp-constants.h"

#include "gcc/absent.h"
#include "gcc/anchor.h"

// ---- bridge.c ----

// optabs-query.h needs a header that GCC does not install.
bool can_compare_and_swap_p(machine_mode mode, bool allow_library_call);
bool can_atomic_load_p(machine_mode mode);

// Makes the garbage collector keep the trees in `slots`.
void keep_trees(tree *slots, size_t count);

// Removes the record that `stmt` in `from` refers to `to`.
void remove_reference(symtab_node *from, symtab_node *to, const gimple *stmt);

// The first iterator of a clause's `iterator` modifier, if it has one, and the one after another.
tree iterators_of(tree clause);
tree next_iterator(tree iterator);
void protect_iterator_chains(void);

// Whether the program will be linked with a runtime, as it is not for -fopenmp-simd.
static inline bool has_runtime(void) {
  return flag_openmp || flag_openacc;
}

// Whether this is the GCC release that the plugin was built for. Says so if not.
bool is_expected_gcc(const plugin_gcc_version *running);

// ---- hooks.c ----

// These three are about Fortran's attributes. A scalar that is allocatable or a pointer counts as
// one only `through_pointer`.
bool is_allocatable(tree decl);
bool is_scalar_variable(tree decl, bool through_pointer);
bool is_scalar_target(tree decl);

// The call of a C++ object's destructor, or null if it needs none.
tree destructor_call(tree object);

// Whether it was spelled `depend` or `doacross`.
enum doacross_kind { NOT_DOACROSS, SOURCE, SINK, SINK_ON_PREVIOUS /* omp_cur_iteration - 1 */ };
doacross_kind doacross_kind_of(tree clause);

// ---- maps.c ----

// The map clauses that the default mapper for `object`'s type gives, if one of the `clauses` of a
// target construct binds such a mapper. Those that it leaves open get `kind`.
tree apply_default_mapper(tree clauses, tree object, gomp_map_kind kind);

// Fortran maps the allocatable components of what a clause names too, by as many more entries as
// the program finds allocated. This writes the code that counts them, and returns the count.
// `is_exit` is for `target exit data`.
tree count_deep_maps(bool is_exit, tree clause, gimple_seq *code);
// The arrays are given by pointers, and `next` is a variable with the index to store at.
struct deep_map_arrays {
  tree addresses, sizes, kinds, next;
};
// Writes the code that stores those entries. It may also change the clause's kind.
void store_deep_maps(bool is_exit, tree clause, unsigned kind, const deep_map_arrays *arrays,
                     gimple_seq *code);

// ---- selectors.c ----

// A trait with several properties has a row for each.
struct selector_trait {
  const char *set, *name;
  tree score;
  tree property; // An identifier or an expression, if there is any.
};
void list_selector(tree selector, vec<selector_trait> *list);
void list_traits(const char *set, tree traits, vec<selector_trait> *list);
// For a GCC that lacks the trait `dispatch`, the front-end module writes a user's condition with
// this value. It adds a bit for each parameter that needs a device pointer, the first lowest.
// In Fortran the value is the score of a trait.
enum { MAX_ADJUSTED = 47 };
static const long HAS_OWN_CONDITION = 1L << MAX_ADJUSTED, DISPATCH_CODE = 0x4f4dL << 48;
unsigned long adjusted_parameters(tree selector);
// For one that takes only constant conditions, it writes a function for any other. The upper half
// of the score then has the number with which that function's name ends.
enum { CONDITION_SHIFT = 32 };
#define CONDITION_PREFIX "__omp_lite_condition_"
// Whether the vendor and the `requires` directives are as the selector asks.
bool implementation_matches(tree selector);
// A front end that resolves a metadirective itself leaves a test of the device's traits for the
// device's compiler. If `slot` holds one, replaces it with the answer for the host.
bool answer_device_test(tree *slot);

#endif
