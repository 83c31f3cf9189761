// SPDX-License-Identifier: GPL-3.0-or-later
// Remembers what the derived types in OpenMP constructs ask of a copy. GENERIC says nothing of
// default initialisation, finalisation or defined assignment, so this asks while the front end
// still has its symbols.
#include "gcc/bridge.h"

#include "tree-nested.h"
#include "ir/region.h"
#include "fortran/fortran.h"
#include "fortran/objects.h"

static hash_map<tree, derived_type *> *known;
static tree kept; // For the garbage collector.

static tree keep(tree t) {
  kept = tree_cons(NULL_TREE, t, kept);
  return t;
}

// The parent is the first component.
tree parent_type(tree record) {
  derived_type **type = known->get(record);
  return type && (*type)->is_extension ? declared_record(TYPE_FIELDS(record)) : NULL_TREE;
}

bool is_parent_component(tree decl) {
  return TREE_CODE(decl) == FIELD_DECL && decl == TYPE_FIELDS(DECL_CONTEXT(decl)) &&
         parent_type(TYPE_MAIN_VARIANT(DECL_CONTEXT(decl)));
}

static bool extends(tree record, tree ancestor) {
  return record && (record == ancestor || extends(parent_type(record), ancestor));
}

static tree dummy_type(tree parameter) {
  return TYPE_MAIN_VARIANT(POINTER_TYPE_P(parameter) ? TREE_TYPE(parameter) : parameter);
}

// Null unless it is a scalar with a declared type.
static tree dummy_record(tree parameter) {
  tree type = dummy_type(parameter);
  if (!is_class_container(type))
    return type;
  tree data = TREE_TYPE(find_field(type, "_data"));
  return POINTER_TYPE_P(data) && !find_field(type, "_len") ? dummy_type(data) : NULL_TREE;
}

static bool accepts_scalar(tree parameter, tree record) {
  tree type = dummy_type(parameter);
  if (!is_class_container(type))
    return type == record;
  return POINTER_TYPE_P(TREE_TYPE(find_field(type, "_data"))) &&
         (find_field(type, "_len") || extends(record, dummy_record(parameter)));
}

// The nearest to `record` of the types that the procedure's two arguments are declared with.
static tree assigned_type(tree procedure, tree record) {
  tree parameters = TYPE_ARG_TYPES(TREE_TYPE(procedure));
  while (record && record != dummy_record(TREE_VALUE(parameters)) &&
         record != dummy_record(TREE_VALUE(TREE_CHAIN(parameters))))
    record = parent_type(record);
  return record;
}

static assignment_binding find_assignment(gfc_symbol *symbol, tree record) {
  auto_vec<assignment_binding> bindings;
  list_assignment_bindings(symbol, &bindings);
  for (const assignment_binding &binding : bindings) {
    tree parameters = TYPE_ARG_TYPES(TREE_TYPE(binding.procedure));
    if (accepts_scalar(TREE_VALUE(parameters), record) &&
        accepts_scalar(TREE_VALUE(TREE_CHAIN(parameters)), record))
      return {keep(binding.name), keep(binding.procedure), binding.is_elemental,
              binding.resets_variable};
  }
  return {};
}

// The front end also makes records of its own, which have no symbol.
static void learn_type(tree record) {
  if (!record || known->get(record))
    return;
  derived_type *type = XCNEW(derived_type);
  known->put(keep(record), type);
  bool is_made_up = record_name(record)[0] == '_';
  gfc_symbol *symbol = is_made_up ? NULL : find_type_symbol(record);
  type->is_extension = symbol && is_extension(symbol);
  for (tree field = TYPE_FIELDS(record); field; field = DECL_CHAIN(field))
    learn_type(declared_record(field));
  if (!symbol)
    return;
  type->initializer = keep(default_initializer(symbol, record));
  list_final_subroutines(symbol, &type->finals);
  for (const final_subroutine &subroutine : type->finals)
    keep(subroutine.procedure);
  type->assignment = find_assignment(symbol, record);
  if (type->assignment.procedure) {
    type->assigned_type = assigned_type(type->assignment.procedure, record);
    type->vtab = keep(vtab_of(symbol));
  }
}

static tree learn_variable(tree *slot, int *, void *) {
  if (is_variable(*slot))
    learn_type(declared_record(*slot));
  return NULL_TREE;
}

static tree learn_construct(tree *slot, int *descend, void *) {
  if (is_gcc_directive(*slot)) {
    walk_tree_without_duplicates(slot, learn_variable, NULL);
    *descend = false;
  }
  return NULL_TREE;
}

static void learn_procedure(tree procedure) {
  walk_tree_without_duplicates(&DECL_SAVED_TREE(procedure), learn_construct, NULL);
  for (cgraph_node *inner = first_nested_function(cgraph_node::get(procedure)); inner;
       inner = next_nested_function(inner))
    learn_procedure(inner->decl);
}

// Adds to `whole` what it gets from the components of `record`, at any depth.
static void add_components(derived_type *whole, tree root, tree record, hash_set<tree> *seen) {
  if (derived_type **own = known->get(record)) {
    whole->has_finalizers |= !(*own)->finals.is_empty();
    whole->has_assignments |= (*own)->assignment.procedure != NULL_TREE;
  }
  for (tree field = TYPE_FIELDS(record); field; field = DECL_CHAIN(field)) {
    entity_kind kind = kind_of(field);
    tree inner = declared_record(field);
    whole->has_allocatables |= kind == ALLOCATABLE || kind == POLYMORPHIC;
    whole->has_pointers |= is_data_pointer(field);
    whole->is_recursive |= inner == root;
    if (inner && !seen->add(inner))
      add_components(whole, root, inner, seen);
  }
}

const derived_type *derived_type_of(tree record) {
  derived_type *&type = known->get_or_insert(record);
  if (!type) {
    keep(record);
    type = XCNEW(derived_type);
  }
  if (!type->is_complete) {
    hash_set<tree> seen;
    add_components(type, record, record, &seen);
    type->is_complete = true;
  }
  return type;
}

// A private copy takes its dynamic type, and what is allocated in it, from the original.
static bool (*front_end_needs_original)(tree);

static bool needs_original(tree decl) {
  if (front_end_needs_original(decl))
    return true;
  return is_variable(decl) && !POINTER_TYPE_P(object_type(decl)) &&
         !is_descriptor_type(object_type(decl)) && is_derived_variable(decl) &&
         (kind_of(decl) == POLYMORPHIC || derived_type_of(declared_record(decl))->has_allocatables);
}

void watch_derived_types(void) {
  known = new hash_map<tree, derived_type *>;
  keep_trees(&kept, 1);
  after_each_procedure(learn_procedure);
  front_end_needs_original = lang_hooks.decls.omp_private_outer_ref;
  lang_hooks.decls.omp_private_outer_ref = needs_original;
}
