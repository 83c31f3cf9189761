// SPDX-License-Identifier: GPL-3.0-or-later
// Adds to the map clauses what the front ends leave out: mostly, attaching an item's base pointer.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "ir/items.h"
#include "gcc/gfortran-lines.h"
#include "read/reader.h"

struct map_directive {
  enum directive directive;
  tree nodes;
  bool follows_references; // It is OpenMP's, in C++.
};

#define FOR_EACH_NODE(node, d) for (tree node = (d)->nodes; node; (node) = OMP_CLAUSE_CHAIN(node))

static tree outermost_object(tree item) {
  while (handled_component_p(item))
    item = TREE_OPERAND(item, 0);
  return item;
}

static bool is_element(tree pointer) {
  return TREE_CODE(TREE_TYPE(pointer)) == POINTER_TYPE &&
         (TREE_CODE(pointer) == ARRAY_REF ||
          (INDIRECT_REF_P(pointer) &&
           TREE_CODE(TREE_TYPE(TREE_OPERAND(pointer, 0))) == POINTER_TYPE));
}

static bool has_kind(tree clause, gomp_map_kind kind) {
  return clause && OMP_CLAUSE_CODE(clause) == OMP_CLAUSE_MAP && OMP_CLAUSE_MAP_KIND(clause) == kind;
}

static bool names_base_pointer(tree clause) {
  return has_kind(clause, GOMP_MAP_FIRSTPRIVATE_POINTER) ||
         has_kind(clause, GOMP_MAP_FIRSTPRIVATE_REFERENCE) ||
         has_kind(clause, GOMP_MAP_ATTACH_DETACH);
}

static tree bias_from(tree pointer, tree clause) {
  tree address = build_fold_addr_expr(unshare_expr(OMP_CLAUSE_DECL(clause)));
  return fold_build2(MINUS_EXPR, sizetype, fold_convert(sizetype, address),
                     fold_convert(sizetype, unshare_expr(pointer)));
}

// For map(rows[3:1][:]), where `rows` points to arrays, GCC 14 and later give a bias of 0.
static void correct_bias(tree clause) {
  tree item = OMP_CLAUSE_DECL(clause), object = item, next = OMP_CLAUSE_CHAIN(clause);
  while (TREE_CODE(object) == ARRAY_REF)
    object = TREE_OPERAND(object, 0);
  if (object == item || !INDIRECT_REF_P(object) || !names_base_pointer(next))
    return;
  tree pointer = base_pointer_of(object);
  bool is_referent = has_kind(next, GOMP_MAP_FIRSTPRIVATE_REFERENCE) && INDIRECT_REF_P(pointer);
  if (operand_equal_p(is_referent ? TREE_OPERAND(pointer, 0) : pointer, OMP_CLAUSE_DECL(next), 0))
    OMP_CLAUSE_SIZE(next) = bias_from(pointer, clause);
}

// For map(a%tiles(2)%cells), the bias of `tiles` is that of the component that is mapped.
static void supply_bias(tree attach) {
  tree pointer = tree_strip_nop_conversions(OMP_CLAUSE_DECL(attach));
  for (tree clause = attach; (clause = OMP_CLAUSE_CHAIN(clause));) {
    if (OMP_CLAUSE_CODE(clause) != OMP_CLAUSE_MAP)
      continue;
    tree object = outermost_object(OMP_CLAUSE_DECL(clause));
    if (INDIRECT_REF_P(object) && operand_equal_p(base_pointer_of(object), pointer, 0)) {
      OMP_CLAUSE_SIZE(attach) = bias_from(pointer, clause);
      return;
    }
  }
}

static tree attachment_for(tree clause, tree pointer) {
  tree attach = build_omp_clause(OMP_CLAUSE_LOCATION(clause), OMP_CLAUSE_MAP);
  OMP_CLAUSE_SET_MAP_KIND(attach, GOMP_MAP_ATTACH_DETACH);
  OMP_CLAUSE_DECL(attach) = unshare_expr(pointer);
  OMP_CLAUSE_SIZE(attach) = bias_from(pointer, clause);
  return attach;
}

// For map(rows[i][:n]), older front ends would set `rows` itself, as if the rows were in one array.
static void attach_element(tree clause) {
  tree object = OMP_CLAUSE_DECL(clause), next = OMP_CLAUSE_CHAIN(clause);
  while (TREE_CODE(object) == ARRAY_REF)
    object = TREE_OPERAND(object, 0);
  if (!INDIRECT_REF_P(object) || !is_element(base_pointer_of(object)))
    return;
  tree attach = attachment_for(clause, base_pointer_of(object));
  OMP_CLAUSE_CHAIN(attach) = names_base_pointer(next) ? OMP_CLAUSE_CHAIN(next) : next;
  OMP_CLAUSE_CHAIN(clause) = attach;
}

static bool is_reference_member(tree pointer) {
  return INDIRECT_REF_P(pointer) && TREE_CODE(TREE_OPERAND(pointer, 0)) == COMPONENT_REF;
}

// Whether the region will reach the pointer itself on the device, and not a private copy.
static bool is_mapped_pointer(const map_directive *d, tree pointer) {
  if (lang_GNU_Fortran() || !POINTER_TYPE_P(TREE_TYPE(pointer)))
    return false;
  FOR_EACH_NODE (clause, d)
    if (OMP_CLAUSE_CODE(clause) == OMP_CLAUSE_MAP && !names_base_pointer(clause) &&
        !has_kind(clause, GOMP_MAP_POINTER) && operand_equal_p(OMP_CLAUSE_DECL(clause), pointer, 0))
      return true;
  return DECL_P(pointer) && lookup_attribute("omp declare target", DECL_ATTRIBUTES(pointer));
}

static bool is_mapped_referent(const map_directive *d, tree reference) {
  FOR_EACH_NODE (clause, d)
    if (OMP_CLAUSE_CODE(clause) == OMP_CLAUSE_MAP &&
        is_referent(OMP_CLAUSE_DECL(clause), reference))
      return true;
  return false;
}

// For map(alias[:n]), where `alias` refers to a pointer, the front end may name the reference.
static void attach_referent(const map_directive *d, tree clause) {
  tree object = outermost_object(OMP_CLAUSE_DECL(clause)), next = OMP_CLAUSE_CHAIN(clause);
  if (!INDIRECT_REF_P(object) || !names_base_pointer(next) || !DECL_P(OMP_CLAUSE_DECL(next)))
    return;
  tree pointer = base_pointer_of(object), reference = OMP_CLAUSE_DECL(next);
  if (!INDIRECT_REF_P(pointer) || TREE_OPERAND(pointer, 0) != reference ||
      TREE_CODE(TREE_TYPE(reference)) != REFERENCE_TYPE ||
      !(has_kind(next, GOMP_MAP_ATTACH_DETACH) || is_mapped_referent(d, reference)))
    return;
  OMP_CLAUSE_SET_MAP_KIND(next, GOMP_MAP_ATTACH_DETACH);
  OMP_CLAUSE_DECL(next) = unshare_expr(pointer);
}

// For map(s.next->length), and for a component of a polymorphic object. The new clause goes last,
// so as not to part a descriptor from its data.
static void attach_structure(const map_directive *d, tree clause) {
  HOST_WIDE_INT offset;
  tree structure = mapped_structure(OMP_CLAUSE_DECL(clause), &offset);
  tree object = structure ? outermost_object(structure) : NULL_TREE;
  if (!object || !INDIRECT_REF_P(object) || iterators_of(clause))
    return;
  tree pointer = base_pointer_of(object);
  bool is_descriptor_data = object != structure && lang_GNU_Fortran();
  if (is_element(pointer) || is_reference_member(pointer) || is_mapped_pointer(d, pointer) ||
      (TREE_CODE(pointer) == COMPONENT_REF && !is_descriptor_data))
    chainon(clause, attachment_for(clause, pointer));
}

static bool is_part_mapped(const map_directive *d, tree object, tree except) {
  FOR_EACH_NODE (clause, d)
    if (clause != except && OMP_CLAUSE_CODE(clause) == OMP_CLAUSE_MAP &&
        operand_equal_p(outermost_object(OMP_CLAUSE_DECL(clause)), object, 0))
      return true;
  return false;
}

// Whether a clause maps `member` itself, or may map it as a part of what its base points to.
static bool is_covered(const map_directive *d, tree member) {
  tree object = outermost_object(member);
  FOR_EACH_NODE (clause, d) {
    if (OMP_CLAUSE_CODE(clause) != OMP_CLAUSE_MAP || names_base_pointer(clause))
      continue;
    tree item = OMP_CLAUSE_DECL(clause);
    if (operand_equal_p(item, member, 0) ||
        (INDIRECT_REF_P(item) && INDIRECT_REF_P(object) &&
         operand_equal_p(base_pointer_of(item), base_pointer_of(object), 0)))
      return true;
  }
  return false;
}

static bool is_reference_field(tree t) {
  return TREE_CODE(t) == COMPONENT_REF && TREE_CODE(TREE_TYPE(t)) == REFERENCE_TYPE;
}

// The reference member that refers to `item`, or to what it is a part of. Null if there is none.
static tree reference_to(tree item) {
  tree object = outermost_object(item);
  tree pointer = INDIRECT_REF_P(object) ? base_pointer_of(object) : NULL_TREE;
  return pointer && is_reference_field(pointer) ? pointer : NULL_TREE;
}

// Gives storage to a reference member and to a pointer that it leads to, and in a region to the
// `items` of map(p->items[:n]).
static void map_base_member(const map_directive *d, tree attach) {
  tree member = OMP_CLAUSE_DECL(attach);
  bool is_on_way = d->follows_references && (is_reference_field(member) || reference_to(member));
  bool is_member = MAPS_BASE_MEMBERS && TREE_CODE(member) == COMPONENT_REF &&
                   (is_reference_field(member) ||
                    (d->directive == DIR_TARGET && !DECL_P(outermost_object(member))));
  if (!(is_on_way || is_member) || iterators_of(attach) || is_covered(d, member))
    return;
  tree clause = build_omp_clause(OMP_CLAUSE_LOCATION(attach), OMP_CLAUSE_MAP);
  OMP_CLAUSE_SET_MAP_KIND(clause,
                          d->directive == DIR_TARGET_EXIT_DATA ? GOMP_MAP_RELEASE : GOMP_MAP_ALLOC);
  OMP_CLAUSE_DECL(clause) = unshare_expr(member);
  chainon(attach, clause);
}

// For map(reference) in a member function, older front ends leave the reference as it is.
static void attach_reference(const map_directive *d, tree clause) {
  tree reference = reference_to(OMP_CLAUSE_DECL(clause));
  if (!reference || iterators_of(clause))
    return;
  FOR_EACH_NODE (other, d)
    if (has_kind(other, GOMP_MAP_ATTACH_DETACH) &&
        operand_equal_p(OMP_CLAUSE_DECL(other), reference, 0))
      return;
  chainon(clause, attachment_for(clause, reference));
}

// They would also set one that has no storage on the device, and never undo that.
static void attach_instead_of_setting(tree nodes) {
  for (; nodes; nodes = OMP_CLAUSE_CHAIN(nodes)) {
    if (!has_kind(nodes, GOMP_MAP_ALWAYS_POINTER))
      continue;
    tree *pointer = &OMP_CLAUSE_DECL(nodes);
    if (TREE_CODE(*pointer) == MEM_REF && integer_zerop(TREE_OPERAND(*pointer, 1))) // GCC 11's.
      *pointer = build1(INDIRECT_REF, TREE_TYPE(*pointer), TREE_OPERAND(*pointer, 0));
    if (is_reference_field(*pointer) || reference_to(*pointer))
      OMP_CLAUSE_SET_MAP_KIND(nodes, GOMP_MAP_ATTACH_DETACH);
  }
}

// C++ takes every reference member that a region uses for a reference to a pointer, and gives it
// three clauses: for what that points to, for the pointer, and to attach the reference. If it is
// none, the first two give way to an implicit map of what it refers to, and all three to the
// user's.
static void map_referent(const map_directive *d, tree clause) {
  tree second = OMP_CLAUSE_CHAIN(clause), object = OMP_CLAUSE_DECL(second);
  tree type = TREE_TYPE(object);
  if (POINTER_TYPE_P(type))
    return;
  OMP_CLAUSE_CHAIN(clause) = OMP_CLAUSE_CHAIN(second);
  OMP_CLAUSE_DECL(clause) = object;
  if (!COMPLETE_TYPE_P(type) || FUNC_OR_METHOD_TYPE_P(type))
    return;
  if (is_part_mapped(d, object, clause)) {
    OMP_CLAUSE_CHAIN(clause) = OMP_CLAUSE_CHAIN(OMP_CLAUSE_CHAIN(clause));
    return;
  }
  OMP_CLAUSE_SET_MAP_KIND(clause, TYPE_READONLY(type) ? GOMP_MAP_TO : GOMP_MAP_TOFROM);
  OMP_CLAUSE_SIZE(clause) = TYPE_SIZE_UNIT(type);
  OMP_CLAUSE_MAP_MAYBE_ZERO_LENGTH_ARRAY_SECTION(clause) = false;
  OMP_CLAUSE_MAP_RUNTIME_IMPLICIT_P(clause) = true;
}

// gfortran 12 takes a `c_ptr` that is in a module for a pointer to something of no type.
static void map_c_pointer_itself(tree clause) {
  tree item = OMP_CLAUSE_DECL(clause), next = OMP_CLAUSE_CHAIN(clause);
  if (!INDIRECT_REF_P(item) || !VOID_TYPE_P(TREE_TYPE(item)) || OMP_CLAUSE_SIZE(clause))
    return;
  OMP_CLAUSE_DECL(clause) = TREE_OPERAND(item, 0);
  if (has_kind(next, GOMP_MAP_POINTER) && OMP_CLAUSE_DECL(next) == OMP_CLAUSE_DECL(clause))
    OMP_CLAUSE_CHAIN(clause) = OMP_CLAUSE_CHAIN(next);
}

static void complete_map_clause(const map_directive *d, tree clause) {
  gomp_map_kind kind = OMP_CLAUSE_MAP_KIND(clause);
  if (names_base_pointer(clause)) {
    if (CONVERT_EXPR_P(OMP_CLAUSE_DECL(clause))) // `this`, unqualified.
      OMP_CLAUSE_DECL(clause) = tree_strip_nop_conversions(OMP_CLAUSE_DECL(clause));
    if (kind == GOMP_MAP_FIRSTPRIVATE_POINTER && is_mapped_pointer(d, OMP_CLAUSE_DECL(clause)))
      OMP_CLAUSE_SET_MAP_KIND(clause, GOMP_MAP_ATTACH_DETACH);
    if (kind == GOMP_MAP_ATTACH_DETACH && !lang_GNU_Fortran())
      map_base_member(d, clause);
    if (OMP_CLAUSE_MAP_SIZE_NEEDS_ADJUSTMENT(clause))
      supply_bias(clause);
    return;
  }
  if (has_kind(OMP_CLAUSE_CHAIN(clause), GOMP_MAP_POINTER_TO_ZERO_LENGTH_ARRAY_SECTION))
    return map_referent(d, clause);
  if (!ATTACHES_ELEMENTS && !lang_GNU_Fortran())
    attach_element(clause);
  if (lang_GNU_Fortran())
    map_c_pointer_itself(clause);
  else
    correct_bias(clause);
  if (lang_GNU_CXX())
    attach_referent(d, clause);
  if (kind == GOMP_MAP_POINTER || kind == GOMP_MAP_ALWAYS_POINTER || kind == GOMP_MAP_ATTACH ||
      kind == GOMP_MAP_DETACH || kind == GOMP_MAP_ATTACH_ZERO_LENGTH_ARRAY_SECTION)
    return;
  attach_structure(d, clause);
  if (d->follows_references && kind != GOMP_MAP_POINTER_TO_ZERO_LENGTH_ARRAY_SECTION)
    attach_reference(d, clause);
}

// Before GCC 13, gfortran gives an element in `to` or `from` the size of its address.
static void correct_element_size(tree clause) {
  tree item = OMP_CLAUSE_DECL(clause), size = OMP_CLAUSE_SIZE(clause), type = TREE_TYPE(item);
  if (INDIRECT_REF_P(item))
    type = TREE_TYPE(TREE_TYPE(tree_strip_nop_conversions(TREE_OPERAND(item, 0))));
  if (!DECL_P(item) && tree_int_cst_equal(size, TYPE_SIZE_UNIT(ptr_type_node)) &&
      TYPE_SIZE_UNIT(type))
    OMP_CLAUSE_SIZE(clause) = TYPE_SIZE_UNIT(type);
}

void complete_map_clauses(const region *r, tree added) {
  map_directive d = {r->directive, r->clause_nodes, lang_GNU_CXX() && !is_openacc(r)};
  if (d.follows_references)
    attach_instead_of_setting(added);
  for (; added; added = OMP_CLAUSE_CHAIN(added))
    if (OMP_CLAUSE_CODE(added) == OMP_CLAUSE_MAP && !error_operand_p(OMP_CLAUSE_DECL(added)))
      complete_map_clause(&d, added);
    else if ((OMP_CLAUSE_CODE(added) == OMP_CLAUSE_TO ||
              OMP_CLAUSE_CODE(added) == OMP_CLAUSE_FROM) &&
             lang_GNU_Fortran() && !GFORTRAN_PARSES_52)
      correct_element_size(added);
}

// A newer gfortran releases a component's descriptor, which OpenACC did not count on entry.
void keep_descriptors(tree nodes) {
  for (; nodes; nodes = OMP_CLAUSE_CHAIN(nodes))
    if (OMP_CLAUSE_CODE(nodes) == OMP_CLAUSE_MAP && OMP_CLAUSE_RELEASE_DESCRIPTOR(nodes))
      OMP_CLAUSE_SET_MAP_KIND(nodes, GOMP_MAP_TO_PSET);
}
