// SPDX-License-Identifier: GPL-3.0-or-later
// The rest of the plugin is written for the newest GCC. This gives older ones the names they lack.
//
// A code that a GCC lacks gets a value that no tree has, so what tests for it compiles and never
// matches. On such a GCC the directive reaches us by way of front/.
#ifndef OMP_LITE_ABSENT_H
#define OMP_LITE_ABSENT_H

enum {
  // An `ordered` block may stand in a loop whose ordered clause has a number, as of OpenMP 5.2.
  ORDERED_NUMBER_IS_OPTIONAL = BUILDING_GCC_MAJOR >= 13,
  ATTACHES_ELEMENTS = BUILDING_GCC_MAJOR >= 14, // For map(rows[i][:n]), it attaches rows[i].
  MAPS_BASE_MEMBERS = BUILDING_GCC_MAJOR >= 14, // For map(p->items[:n]), it maps p->items.
};

// What the C and C++ parsers know. The front-end module supplies the rest.
enum {
  PARSES_OPENMP_52 = BUILDING_GCC_MAJOR >= 13,     // `assume`, `begin`, and the newer spellings.
  PARSES_TILE = BUILDING_GCC_MAJOR >= 15,          // And `unroll`.
  PARSES_DISPATCH = BUILDING_GCC_MAJOR >= 15,      // And `interop`.
  PARSES_ALLOCATE_IN_C = BUILDING_GCC_MAJOR >= 15, // GCC 14 takes no static variable.
  PARSES_ATTRIBUTES_IN_CXX = BUILDING_GCC_MAJOR >= 12,
  PARSES_ATTRIBUTES_IN_C = BUILDING_GCC_MAJOR >= 14,
  PARSES_DECL_ATTRIBUTE = BUILDING_GCC_MAJOR >= 14,
};

#define ABSENT_TREE_CODE MAX_TREE_CODES
#define ABSENT_CLAUSE_CODE OMP_CLAUSE_ERROR
// A flag that the front ends of this GCC never set.
#define NEVER_SET(node) ((void)(node), false)

#if BUILDING_GCC_MAJOR < 12
#define OMP_SCOPE ABSENT_TREE_CODE
#define OMP_MASKED ABSENT_TREE_CODE
#define OMP_CLAUSE_AFFINITY ABSENT_CLAUSE_CODE
#define OMP_CLAUSE_HAS_DEVICE_ADDR ABSENT_CLAUSE_CODE
#define OMP_CLAUSE_MAP_IMPLICIT NEVER_SET
#define OMP_CLAUSE_ALLOCATE_ALIGN(node) OMP_CLAUSE_OPERAND(node, 2)
#define OMP_CLAUSE_FILTER ABSENT_CLAUSE_CODE
#define OMP_CLAUSE_DEVICE_ANCESTOR NEVER_SET
#define OMP_CLAUSE_GRAINSIZE_STRICT NEVER_SET
#define OMP_CLAUSE_NUM_TASKS_STRICT NEVER_SET
#define OMP_CLAUSE_ORDER_UNCONSTRAINED NEVER_SET
#define OMP_CLAUSE_ORDER_REPRODUCIBLE NEVER_SET
#define OMP_CLAUSE_MAP_RUNTIME_IMPLICIT_P(clause) ((clause)->base.deprecated_flag)
#define OMP_MEMORY_ORDER_MASK 7
#define OMP_FAIL_MEMORY_ORDER_MASK 0
#define OMP_FAIL_MEMORY_ORDER_ACQUIRE (OMP_MEMORY_ORDER_ACQUIRE << 3)
#define OMP_FAIL_MEMORY_ORDER_SEQ_CST (OMP_MEMORY_ORDER_SEQ_CST << 3)
#define GOMP_TASK_FLAG_STRICT (1 << 14)
#define GOMP_MAP_FLAG_SPECIAL_BITS 0x7c
#define GOMP_MAP_IMPLICIT 0x60
#define GOMP_MAP_POINTER_TO_ZERO_LENGTH_ARRAY_SECTION ((gomp_map_kind)0x1e)
#define GOMP_MAP_ATTACH_ZERO_LENGTH_ARRAY_SECTION ((gomp_map_kind)0x52)
#define EAF_NO_DIRECT_ESCAPE EAF_NOESCAPE
#define EAF_NO_DIRECT_CLOBBER EAF_NOCLOBBER
#define OPTION_SET_P(option) global_options_set.x_##option

static inline bool startswith(const char *text, const char *prefix) {
  return strncmp(text, prefix, strlen(prefix)) == 0;
}

static inline void suppress_warning(tree node, opt_code) {
  TREE_NO_WARNING(node) = true;
}

static inline void suppress_warning(gimple *stmt, opt_code) {
  gimple_set_no_warning(stmt, true);
}

static inline void tree_unroll_loop(class loop *loop, unsigned times, tree_niter_desc *length) {
  tree_unroll_loop(loop, times, single_dom_exit(loop), length);
}

enum clobber_kind { CLOBBER_EOL };
static inline tree build_clobber(tree type, clobber_kind) {
  return build_clobber(type);
}
#endif

#if BUILDING_GCC_MAJOR < 13
#define OMP_CLAUSE_DOACROSS ABSENT_CLAUSE_CODE
#define OMP_CLAUSE_DOACROSS_SINK_NEGATIVE OMP_CLAUSE_DEPEND_SINK_NEGATIVE
#define OMP_CLAUSE_DEPEND_INOUTSET OMP_CLAUSE_DEPEND_LAST
#define GOMP_DEPEND_INOUTSET 5

static inline bool omp_mappable_type(tree type) {
  return lang_hooks.types.omp_mappable_type(type);
}
#endif

#if BUILDING_GCC_MAJOR < 14
#define OMP_STRUCTURED_BLOCK ABSENT_TREE_CODE
#define OMP_CLAUSE_SELF ABSENT_CLAUSE_CODE
#define OMP_CLAUSE_MOTION_PRESENT NEVER_SET
#define OMP_CLAUSE_DEFAULTMAP_PRESENT                                                              \
  ((omp_clause_defaultmap_kind)(8 * OMP_CLAUSE_DEFAULTMAP_ALLOC))
#define GOMP_MAP_ALWAYS_PRESENT_TO ((gomp_map_kind)0x95)
#define GOMP_MAP_ALWAYS_PRESENT_FROM ((gomp_map_kind)0x96)
#define GOMP_MAP_PRESENT_ALLOC ((gomp_map_kind)(GOMP_MAP_LAST | 4))
#define GOMP_MAP_PRESENT_FROM ((gomp_map_kind)(GOMP_MAP_LAST | 6))
#define GOMP_MAP_PRESENT_TOFROM ((gomp_map_kind)(GOMP_MAP_LAST | 7))
#else
#define CLOBBER_EOL CLOBBER_STORAGE_END
#endif

#if BUILDING_GCC_MAJOR < 15
#define OMP_TILE ABSENT_TREE_CODE
#define OMP_UNROLL ABSENT_TREE_CODE
#define OMP_DISPATCH ABSENT_TREE_CODE
#define OMP_INTEROP ABSENT_TREE_CODE
#define OMP_METADIRECTIVE ABSENT_TREE_CODE
#define OMP_CLAUSE_PARTIAL ABSENT_CLAUSE_CODE
#define OMP_CLAUSE_FULL ABSENT_CLAUSE_CODE
#define OMP_CLAUSE_SIZES ABSENT_CLAUSE_CODE
#define OMP_CLAUSE_NOVARIANTS ABSENT_CLAUSE_CODE
#define OMP_CLAUSE_NOCONTEXT ABSENT_CLAUSE_CODE
#define OMP_CLAUSE_INIT ABSENT_CLAUSE_CODE
#define OMP_CLAUSE_USE ABSENT_CLAUSE_CODE
#define OMP_CLAUSE_DESTROY ABSENT_CLAUSE_CODE
#define OMP_CLAUSE_INTEROP ABSENT_CLAUSE_CODE
#define OMP_CLAUSE_INIT_TARGET NEVER_SET
#define OMP_CLAUSE_INIT_TARGETSYNC NEVER_SET
#define OMP_METADIRECTIVE_VARIANTS(stmt) TREE_OPERAND(stmt, 0)
#define OMP_METADIRECTIVE_VARIANT_SELECTOR TREE_PURPOSE
#define OMP_METADIRECTIVE_VARIANT_DIRECTIVE(variant) TREE_PURPOSE(TREE_VALUE(variant))
#define OMP_METADIRECTIVE_VARIANT_BODY(variant) TREE_VALUE(TREE_VALUE(variant))
#define IFN_GOMP_DISPATCH IFN_LAST
#define GOMP_INTEROP_TARGET 1
#define GOMP_INTEROP_TARGETSYNC 2
#define GOMP_INTEROP_FLAG_NOWAIT 1
#define GOMP_DEVICE_DEFAULT_OMP_61 (-5)
// The attribute of a function in whose body the construct selector `target` matches.
#define DECLARE_TARGET_TRAIT "omp declare target block"
#else
#define DECLARE_TARGET_TRAIT "omp declare target"
static inline poly_uint64 omp_max_vf(void) {
  return omp_max_vf(false); // On the host.
}
#endif

#if BUILDING_GCC_MAJOR < 16
#define OMP_DECLARE_MAPPER ABSENT_TREE_CODE
#define OMP_CLAUSE__MAPPER_BINDING_ ABSENT_CLAUSE_CODE
#define OMP_CLAUSE_MAP_GIMPLE_ONLY NEVER_SET
#define OMP_CLAUSE_MAP_SIZE_NEEDS_ADJUSTMENT NEVER_SET
#endif
#ifndef OMP_CLAUSE_RELEASE_DESCRIPTOR
#define OMP_CLAUSE_RELEASE_DESCRIPTOR NEVER_SET
#endif

#endif
