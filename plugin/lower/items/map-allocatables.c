// SPDX-License-Identifier: GPL-3.0-or-later
// The entries for the components of Fortran's objects that no clause names, or that need no
// structure around them. Most are allocatable.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "ir/items.h"
#include "ir/walk.h"
#include "fortran/fortran.h"
#include "gcc/gfortran.h"
#include "gcc/gfortran-lines.h"
#include "lower/items/collector.h"

// Before GCC 15 the front end has no hook for them, and libgomp has no repeated entries.
static bool lists_components(const collector *c) {
  return lang_GNU_Fortran() && !GFORTRAN_MAPS_COMPONENTS && !is_openacc(c->r) &&
         c->r->plan->has_extensions;
}

// The hook knows nothing of strides, nor of a section in `target update`. What one directive maps
// and another unmaps stays with it, so that the two agree.
bool lists_components_of(const collector *c, tree item) {
  bool is_beyond_hook = c->r->directive == DIR_TARGET_UPDATE ||
                        (is_strided_item(item) && c->r->directive != DIR_TARGET_ENTER_DATA &&
                         c->r->directive != DIR_TARGET_EXIT_DATA);
  return lists_components(c) ||
         (lang_GNU_Fortran() && is_beyond_hook && !is_openacc(c->r) && c->r->plan->has_extensions);
}

// That of a polymorphic dummy argument is the caller's temporary, so only its data can stay mapped.
static bool is_passing_container(const collector *c, tree item) {
  const char *name = record_name(TREE_TYPE(item));
  return (c->r->directive == DIR_TARGET_ENTER_DATA || c->r->directive == DIR_TARGET_EXIT_DATA) &&
         lang_GNU_Fortran() && c->r->plan->has_extensions && !is_openacc(c->r) &&
         is_polymorphic_item(item) && name[strlen(name) - 1] == 't';
}

void note_item(collector *c, map_entry *entry, tree item, gomp_map_kind kind) {
  entry->item = item;
  if (is_passing_container(c, item))
    entry->size = build_zero_cst(size_type_node);
  if (!lists_components_of(c, item) || follows_data(kind) || is_attachment(kind) ||
      !holds_allocations(item))
    return;
  bool is_implicit = entry->rank == IMPLICIT_MAPS || entry->rank == POINTEES;
  c->deep_items.safe_push({entry, is_implicit ? as_implicit(kind) : kind});
}

// ---- Members that a region needs beside those that it names ----

static bool overlaps_member(collector *c, tree object, HOST_WIDE_INT offset, HOST_WIDE_INT size) {
  for (const map_entry *entry : c->maps->entries)
    if (entry->rank == STRUCTURES && entry->group == find_structure(c, object)->entry->group &&
        entry->offset >= 0 && entry->offset < offset + size &&
        offset < entry->offset + (tree_fits_shwi_p(entry->size) ? tree_to_shwi(entry->size) : 1))
      return true;
  return is_member_mapped(c->r, object, offset);
}

static void add_member(collector *c, tree component, gomp_map_kind kind) {
  HOST_WIDE_INT offset, size = int_size_in_bytes(TREE_TYPE(component));
  tree object = mapped_structure(component, &offset);
  bool is_holder = allocatable_component(component),
       is_deep = is_holder || holds_allocations(component);
  if (!object || !find_structure(c, object) || size <= 0 ||
      overlaps_member(c, object, offset, size) || (is_deep && !c->r->plan->has_extensions))
    return;
  c->clause = NULL;
  c->subject = component;
  map_entry *entry = add_entry(c, STRUCTURES, address_of(component), size_int(size),
                               map_kind(is_holder ? GOMP_MAP_TO : kind, alignment_of(component)));
  entry->item = component;
  make_member(c, entry, object, offset);
  if (is_deep)
    c->deep_items.safe_push({entry, as_implicit(kind)});
}

// With map(s%n, s%tiles(1)%cells) only members of `s` are mapped, so `tiles` has to be one.
static void make_room_for_path(collector *c, tree item) {
  tree outermost = NULL_TREE;
  for (tree part = item; handled_component_p(part) || INDIRECT_REF_P(part);)
    if (!INDIRECT_REF_P(part))
      part = TREE_OPERAND(part, 0);
    else if (allocatable_component(part = base_pointer_of(part)))
      outermost = allocatable_component(part);
  if (outermost)
    add_member(c, outermost, GOMP_MAP_TO);
}

// With map(s%cells), a use of s%n maps that too.
static void add_used_member(code_walk *walk, tree *slot, region *in) {
  collector *c = (collector *)walk->data;
  HOST_WIDE_INT offset;
  tree object = TREE_CODE(*slot) == COMPONENT_REF ? mapped_structure(*slot, &offset) : NULL_TREE;
  tree decl = object ? structure_variable(object) : NULL_TREE;
  if (!decl || !find_structure(c, object))
    return walk_parts(walk, *slot, in);
  tree component = *slot; // Not a field of its descriptor or container.
  for (tree part = *slot; TREE_CODE(part) == COMPONENT_REF; part = TREE_OPERAND(part, 0))
    if (is_descriptor_type(TREE_TYPE(part)) || allocatable_component(part) == part)
      component = part;
  if (!is_descriptor_type(TREE_TYPE(object)) &&
      !startswith(record_name(TREE_TYPE(object)), "__class"))
    add_member(c, unshare_expr(component), has_intent_in(decl) ? GOMP_MAP_TO : GOMP_MAP_TOFROM);
}

void add_needed_members(collector *c) {
  if (!lang_GNU_Fortran() || c->r->directive != DIR_TARGET || is_openacc(c->r) ||
      c->structures.is_empty())
    return;
  code_walk walk(add_used_member, c);
  location_t location = input_location;
  walk_code(&walk, &ANCHORED_BODY(c->r->anchor), c->r);
  input_location = location;
  FOR_EACH_CLAUSE (clause, c->r)
    if (clause->kind == CLAUSE_MAP && !is_base_pointer(clause) && lists_components(c))
      make_room_for_path(c, clause->item);
}

// ---- Allocatable components ----

// Whether the construct maps the structure that has `component`, or a member of another sort.
static bool maps_more_of_structure(const region *r, tree component) {
  HOST_WIDE_INT offset;
  tree object = mapped_structure(component, &offset);
  FOR_EACH_CLAUSE (clause, r) {
    if (clause->kind != CLAUSE_MAP || allocatable_component(clause->item))
      continue;
    tree other = mapped_structure(clause->item, &offset);
    if (!object || (other && operand_equal_p(other, object, 0)))
      return true;
  }
  return false;
}

// Of an allocatable component only the data stays mapped, as each region brings the structure. So
// the components can come and go one by one, which members of one structure otherwise cannot.
bool try_loose_component(collector *c, struct clause *clause) {
  bool is_exit = c->r->directive == DIR_TARGET_EXIT_DATA;
  tree component = lists_components(c) ? allocatable_component(clause->item) : NULL_TREE;
  if (!component || is_polymorphic_item(clause->item) || c->r->directive == DIR_TARGET ||
      (!is_exit && maps_more_of_structure(c->r, component)))
    return false;
  if (clause->map_kind != GOMP_MAP_TO_PSET &&
      (follows_data(clause->map_kind) || is_base_pointer(clause)))
    add_entry(c, ATTACHMENTS, address_of(component), clause->value ?: size_zero_node,
              map_kind(is_exit ? GOMP_MAP_DETACH : GOMP_MAP_ATTACH, alignment_of(component)))
        ->item = component;
  else if (!is_exit)
    add_entry(c, PARTS, list_of_one(c->maps, component), build_all_ones_cst(size_type_node),
              map_kind(GOMP_MAP_TO_PSET, alignment_of(component)));
  return true;
}

// The memory comes before any structure that may lie in it.
void collect_allocations(collector *c, const deep_item *item) {
  component_lists lists = list_components(c->maps, c->r, item->entry, item->kind);
  bool is_exit = c->r->directive == DIR_TARGET_EXIT_DATA;
  const struct {
    tree list;
    int rank;
    gomp_map_kind kind;
  } rows[] = {
      {lists.memory, IMPLICIT_MAPS, item->kind},
      {lists.holders, c->r->directive == DIR_TARGET_UPDATE ? VALUES : PARTS, GOMP_MAP_TO_PSET},
      {lists.pointers, ATTACHMENTS, is_exit ? GOMP_MAP_DETACH : GOMP_MAP_ATTACH}};
  for (const auto &row : rows)
    if (row.list)
      add_entry(c, row.rank, row.list, build_all_ones_cst(size_type_node),
                map_kind(row.kind, MALLOC_ALIGNMENT))
          ->whole = item->entry;
}

// A region makes its copy from the bytes that it is sent, so what is allocated in those goes too.
void collect_packed_components(collector *c, tree decl, map_entry *entry, tree item) {
  if (!holds_allocations(item) || is_polymorphic_item(item))
    return;
  tree size, packed = pack_components(c->maps, item, entry->address, entry->size, &size);
  map_entry *own =
      add_entry(c, VALUES, packed, size, map_kind(GOMP_MAP_FIRSTPRIVATE, MALLOC_ALIGNMENT));
  own->whole = entry;
  own->packed_item = item;
  add_binding(c, decl, FIRST_COMPONENTS, own);
}
