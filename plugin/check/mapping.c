// SPDX-License-Identifier: GPL-3.0-or-later
// What map clauses say of variables, and how `target` maps those that no clause names.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "ir/items.h"
#include "check/check.h"
#include "check/rules.h"
#include "fortran/fortran.h"
#include "gcc/gfortran.h"
#include "openacc/openacc.h"
#include "read/read.h"
#include "target/target.h"

void scan_map_clause(region *r, struct clause *clause) {
  scan(&clause->item, r->outer);
  scan(&clause->value, r->outer);
  tree item = clause->item;
  tree base = get_base_address(item);
  if (base && is_groupprivate(base) && !has_modifier(clause, MOD_IMPLICIT) &&
      is_new_complaint(clause->location, base))
    error_at(clause->location, "groupprivate variable %qD cannot appear in %qs", base,
             clause_name(clause));
  gomp_map_kind kind = clause->kind == CLAUSE_MAP ? clause->map_kind : GOMP_MAP_TO;
  if (DECL_P(item) && kind != GOMP_MAP_FIRSTPRIVATE_POINTER &&
      kind != GOMP_MAP_FIRSTPRIVATE_REFERENCE)
    make_addressable(item);

  HOST_WIDE_INT offset;
  tree structure = r->directive == DIR_TARGET_UPDATE ? NULL_TREE : mapped_structure(item, &offset);
  if (structure && DECL_P(structure) && COMPLETE_TYPE_P(TREE_TYPE(structure)) &&
      !TREE_CONSTANT(TYPE_SIZE_UNIT(TREE_TYPE(structure))))
    error_at(clause->location,
             "a member of %qD cannot be mapped by itself, because "
             "the structure has a variable size",
             structure);
  // The body cannot reach a variable through an entry that is repeated.
  if (r->directive != DIR_TARGET || clause->iterators || kind == GOMP_MAP_ATTACH_DETACH ||
      kind == GOMP_MAP_ATTACH || kind == GOMP_MAP_ATTACH_ZERO_LENGTH_ARRAY_SECTION)
    return;
  tree decl = structure ? structure_variable(structure) : DECL_P(item) ? item : NULL_TREE;
  if (!decl)
    return;
  variable *v = add_variable(r, decl, MAPPED, BY_CLAUSE);
  if (has_modifier(v->first_clause, MOD_IMPLICIT))
    v->sharing &= ~FIRSTPRIVATE;
}

static variable_category category_of(tree decl) {
  if (is_allocatable(decl))
    return CATEGORY_ALLOCATABLE;
  if (is_scalar_variable(decl, false))
    return CATEGORY_SCALAR;
  tree type = TREE_TYPE(decl);
  if (TREE_CODE(type) == REFERENCE_TYPE)
    type = TREE_TYPE(type);
  return TREE_CODE(type) == POINTER_TYPE ? CATEGORY_POINTER : CATEGORY_AGGREGATE;
}

// `defaultmap` keeps to GCC, which takes a Fortran array pointer for an aggregate, and a dummy
// array for a pointer.
static variable_category declared_category(tree decl) {
  variable_category category = category_of(decl);
  if (!lang_GNU_Fortran() || category == CATEGORY_SCALAR || category == CATEGORY_ALLOCATABLE)
    return category;
  bool is_pointer = lang_hooks.decls.omp_is_allocatable_or_ptr(decl) ||
                    is_polymorphic_pointer(decl) || lang_hooks.decls.omp_array_data(decl, true);
  return is_pointer && !is_associate_name(decl) ? CATEGORY_POINTER : CATEGORY_AGGREGATE;
}

clause *default_clause_for(const region *r, tree decl) {
  FOR_EACH_CLAUSE (c, r)
    if (c->kind == CLAUSE_DEFAULT &&
        (c->category == CATEGORY_ALL || c->category == declared_category(decl)))
      return c;
  return NULL;
}

static default_map behaviour_for(const region *r, tree decl) {
  if (predetermined_mapping(decl) != DEFAULTMAP_DEFAULT)
    return predetermined_mapping(decl);
  FOR_EACH_CLAUSE (clause, r)
    if (clause->kind == CLAUSE_DEFAULTMAP && (clause->defaultmap.category == CATEGORY_ALL ||
                                              clause->defaultmap.category == category_of(decl)))
      return clause->defaultmap.behaviour;
  return DEFAULTMAP_DEFAULT;
}

// Copying a constant back would be a waste, and a crash if it is in read-only memory.
static bool is_constant(tree decl) {
  return has_intent_in(decl) || (VAR_P(decl) && TREE_READONLY(decl) && !by_reference(decl) &&
                                 AGGREGATE_TYPE_P(TREE_TYPE(decl)));
}

static bool is_link(tree decl) {
  return lookup_attribute("omp declare target link", DECL_ATTRIBUTES(decl));
}

// The front end takes a lambda's captures for its own variables, as it maps them for OpenMP itself.
static bool has_predetermined_mapping(const region *r, tree decl) {
  bool is_capture = lang_GNU_CXX() && DECL_HAS_VALUE_EXPR_P(decl);
  return predetermined_mapping(decl) != DEFAULTMAP_DEFAULT && !(is_openacc(r) && is_capture);
}

static bool points_to_function(tree type) {
  return POINTER_TYPE_P(type) && FUNC_OR_METHOD_TYPE_P(TREE_TYPE(type));
}

// To Fortran it is no variable, so `defaultmap` is not about it.
static bool is_dummy_procedure(tree decl) {
  return lang_GNU_Fortran() && TREE_CODE(decl) == PARM_DECL && points_to_function(TREE_TYPE(decl));
}

// The host's address is of use only where the host's code runs. For a GPU, libgomp translates it.
static bool keeps_function_address(tree decl) {
  return points_to_function(object_type(decl)) && !function_tree.device->has_own_compiler;
}

static gomp_map_kind implicit_kind(const region *r, tree decl) {
  if (is_link(decl)) // Whatever its type, and whatever defaultmap says.
    return GOMP_MAP_TOFROM;
  if (is_dummy_procedure(decl))
    return GOMP_MAP_FIRSTPRIVATE;
  if (is_openacc(r) && !has_predetermined_mapping(r, decl))
    return implicit_data_attribute(r, decl);
  switch (behaviour_for(r, decl)) {
  case DEFAULTMAP_PRESENT: return GOMP_MAP_FORCE_PRESENT;
  case DEFAULTMAP_ALLOC: return GOMP_MAP_ALLOC;
  case DEFAULTMAP_TO: return GOMP_MAP_TO;
  case DEFAULTMAP_FROM: return GOMP_MAP_FROM;
  case DEFAULTMAP_TOFROM: return GOMP_MAP_TOFROM;
  case DEFAULTMAP_FIRSTPRIVATE: return GOMP_MAP_FIRSTPRIVATE;
  case DEFAULTMAP_NONE: {
    auto_diagnostic_group group;
    error("%qE needs a %<map%> or data-sharing clause, because of %<defaultmap(none)%>",
          DECL_NAME(lang_hooks.decls.omp_report_decl(decl)));
    note_enclosing(r);
    return GOMP_MAP_TOFROM;
  }
  default: break;
  }
  if (category_of(decl) == CATEGORY_SCALAR)
    return is_scalar_target(decl) ? GOMP_MAP_TOFROM : GOMP_MAP_FIRSTPRIVATE;
  if (category_of(decl) == CATEGORY_POINTER && !lang_GNU_Fortran())
    return keeps_function_address(decl) ? GOMP_MAP_FIRSTPRIVATE : GOMP_MAP_ZERO_LEN_ARRAY_SECTION;
  return GOMP_MAP_TOFROM;
}

// A `link` variable has no storage there until it is mapped, and nor do Fortran's elements.
static bool lives_on_device(const region *r, tree decl) {
  if (!VAR_P(decl) || !is_global_var(decl) || !varpool_node::get_create(decl)->offloadable ||
      is_link(decl) || lang_hooks.decls.omp_array_data(decl, true))
    return false;
  for (r = r->outer; r; r = r->outer) {
    variable *v = find_variable(r, decl);
    if (v && v->sharing & PRIVATISED)
      return false;
  }
  return true;
}

// An older GCC's hook also refuses a class with a static member, as OpenMP 4.5 did.
static bool is_mappable(tree decl) {
  if (lang_GNU_CXX())
    return COMPLETE_TYPE_P(object_type(decl));
  return omp_mappable_type(lang_GNU_Fortran() ? TREE_TYPE(decl) : object_type(decl));
}

static void check_mappable(const region *r, tree decl) {
  auto_diagnostic_group group;
  if (is_assumed_size(decl)) {
    error_at(r->location, "assumed-size array %qD must be mapped as a section", decl);
    inform(input_location, "it is used here");
  } else if (!is_mappable(decl)) {
    error("%qD is used in a target region, but its type cannot be mapped", decl);
    note_enclosing(r);
  }
}

// The mapper's clauses become the construct's own.
static variable *map_by_mapper(region *r, tree decl, gomp_map_kind kind) {
  tree object = by_reference(decl) ? build_fold_indirect_ref(decl) : decl;
  struct clause *clauses = default_mapper_clauses(r, object, kind);
  if (!clauses)
    return NULL;
  variable *v = add_variable(r, decl, MAPPED, BY_CLAUSE);
  make_addressable(decl);
  for (struct clause *clause = clauses; clause; clause = clause->next) {
    scan_iterators(clause, r->outer);
    scan_map_clause(r, clause);
  }
  struct clause **end = &r->clauses;
  while (*end)
    end = &(*end)->next;
  *end = clauses;
  return v;
}

variable *map_implicitly(region *r, tree decl) {
  // The compiler's own scalars, such as array bounds, travel with the closure's other captures.
  bool is_captured = DECL_ARTIFICIAL(decl) && is_gimple_reg(decl) && !by_reference(decl) &&
                     has_predetermined_mapping(r, decl) && !is_associate_name(decl);
  // A device has its own tables of virtual functions.
  if (is_captured || (VAR_P(decl) && DECL_VIRTUAL_P(decl)) || lives_on_device(r, decl))
    return add_variable(r, decl, 0, PREDETERMINED);
  if (!is_link(decl) && behaviour_for(r, decl) == DEFAULTMAP_PRIVATE && !is_compilers_own(decl))
    return add_variable(r, decl, PRIVATE, IMPLICIT);
  gomp_map_kind kind = implicit_kind(r, decl);
  if (kind == GOMP_MAP_TOFROM && is_constant(decl))
    kind = GOMP_MAP_TO;
  if (variable *v = kind == GOMP_MAP_FIRSTPRIVATE ? NULL : map_by_mapper(r, decl, kind))
    return v;
  variable *v =
      add_variable(r, decl, kind == GOMP_MAP_FIRSTPRIVATE ? FIRSTPRIVATE : MAPPED, IMPLICIT);
  v->map_kind = kind;
  if (kind != GOMP_MAP_FIRSTPRIVATE && kind != GOMP_MAP_ZERO_LEN_ARRAY_SECTION) {
    check_mappable(r, decl);
    make_addressable(decl);
  }
  return v;
}
