// SPDX-License-Identifier: GPL-3.0-or-later
// Lists the entries of map.h from a construct's clauses and the variables it uses.
#include "gcc/bridge.h"

#include "acc_flags.h"

#include "ir/region.h"
#include "ir/items.h"
#include "fortran/fortran.h"
#include "gcc/gfortran.h"
#include "lower/items/collector.h"
#include "read/read.h"

tree map_kind(gomp_map_kind kind, unsigned alignment) {
  return build_int_cst(short_unsigned_type_node, kind | ceil_log2(alignment) << CHAR_BIT);
}

map_entry *add_entry(collector *c, int rank, tree address, tree size, tree kind) {
  map_entry *entry = NEW(map_entry);
  entry->address = lasting(evaluate(fold_convert(ptr_type_node, address)));
  entry->size = evaluate(fold_convert(size_type_node, size));
  entry->kind = kind;
  entry->clause = c->clause;
  entry->subject = c->subject;
  entry->rank = rank;
  entry->index = c->maps->entries.length();
  c->maps->entries.safe_push(entry);
  return entry;
}

map_binding *add_binding(collector *c, tree decl, map_role role, map_entry *entry) {
  return c->maps->bindings.safe_push(
      {decl, role, entry, size_zero_node, NULL_TREE, NULL_TREE, false});
}

unsigned alignment_of(tree item) {
  return MAX(TYPE_ALIGN_UNIT(TREE_TYPE(item)), DECL_P(item) ? DECL_ALIGN_UNIT(item) : 1);
}

static tree address_of_value(tree value) {
  tree holder = addressable_temporary(TYPE_MAIN_VARIANT(TREE_TYPE(value)), NULL);
  emit_assign(holder, value);
  return address_of(holder);
}

// Checking has made addressable whatever is copied back.
static tree address_of_item(tree item) {
  bool is_register = DECL_P(item) && !TREE_ADDRESSABLE(item) && !is_global_var(item) &&
                     is_gimple_reg_type(TREE_TYPE(item));
  return is_register ? address_of_value(item) : address_of(item);
}

tree size_of_item(struct clause *clause) {
  tree item = clause->item;
  return clause->value ? clause->value : TYPE_SIZE_UNIT(TREE_TYPE(item));
}

bool follows_data(gomp_map_kind kind) {
  return kind == GOMP_MAP_POINTER || kind == GOMP_MAP_TO_PSET || kind == GOMP_MAP_ALWAYS_POINTER ||
         kind == GOMP_MAP_POINTER_TO_ZERO_LENGTH_ARRAY_SECTION;
}

bool is_attachment(gomp_map_kind kind) {
  return kind == GOMP_MAP_ATTACH || kind == GOMP_MAP_DETACH || kind == GOMP_MAP_FORCE_DETACH ||
         kind == GOMP_MAP_ATTACH_ZERO_LENGTH_ARRAY_SECTION;
}

// Whether another clause maps a structure or an array that `item` is a member of.
static bool is_in_mapped_whole(const region *r, tree item) {
  bool is_member = false;
  for (; handled_component_p(item); item = TREE_OPERAND(item, 0)) {
    is_member |= TREE_CODE(item) == COMPONENT_REF;
    FOR_EACH_CLAUSE (clause, r)
      if (is_member && clause->kind == CLAUSE_MAP && !has_modifier(clause, MOD_ONLY_FOR_HOOKS) &&
          operand_equal_p(clause->item, TREE_OPERAND(item, 0), 0))
        return true;
  }
  return false;
}

bool is_base_pointer(struct clause *clause) {
  gomp_map_kind kind = clause->map_kind;
  return kind == GOMP_MAP_ATTACH_DETACH || is_attachment(kind);
}

structure *find_structure(collector *c, tree object) {
  for (structure &s : c->structures)
    if (operand_equal_p(s.object, object, 0))
      return &s;
  return NULL;
}

// Any other map of the variable takes precedence. The structure may be one of several that the
// variable points to.
static void bind_to_structure(collector *c, tree decl, tree object, map_entry *head) {
  tree base = decl == object ? NULL_TREE : base_pointer_of(object), bias = size_zero_node;
  bool is_it = !base || (base == decl && by_reference(decl));
  if (base)
    bias = evaluate(
        binary(MINUS_EXPR, fold_convert(sizetype, head->address), fold_convert(sizetype, base)));
  c->maps->bindings.safe_insert(
      0, {decl, is_it ? ITS_OBJECT : ITS_ELEMENTS, head, bias, NULL_TREE, NULL_TREE, false});
}

// Members go after an entry for their structure that counts them, in the order of their addresses.
void make_member(collector *c, map_entry *entry, tree object, HOST_WIDE_INT offset) {
  structure *s = find_structure(c, object);
  if (!s) {
    map_entry *head = add_entry(c, STRUCTURES, address_of(object), size_zero_node,
                                map_kind(GOMP_MAP_STRUCT, alignment_of(object)));
    head->group = c->structures.length();
    head->offset = -1;
    head->clause = NULL;
    head->subject = object;
    s = c->structures.safe_push({object, head, 0});
    if (tree decl = structure_variable(object))
      bind_to_structure(c, decl, object, head);
  }
  s->entry->size = size_int(++s->members);
  entry->rank = STRUCTURES;
  entry->group = s->entry->group;
  entry->offset = offset;
}

// OpenACC counts each entry of `enter data`, and its `exit data` has none for a pointer's room.
static bool counts_entries(const collector *c) {
  return is_openacc(c->r) && c->r->directive == DIR_TARGET_ENTER_DATA;
}

static map_entry *add_room(collector *c, tree address, tree pointer) {
  gomp_map_kind kind = counts_entries(c) ? (gomp_map_kind)ACC_MAP_ROOM : GOMP_MAP_ALLOC;
  return add_entry(c, STRUCTURES, address, size_of(TREE_TYPE(pointer)),
                   map_kind(kind, alignment_of(pointer)));
}

static void place_in_structure(collector *c, map_entry *entry, tree item, gomp_map_kind kind) {
  HOST_WIDE_INT offset;
  tree object = mapped_structure(item, &offset);
  bool is_in_descriptor = c->in_descriptor && follows_data(kind) && kind != GOMP_MAP_TO_PSET;
  if (!object || is_attachment(kind) || is_in_descriptor ||
      c->r->directive == DIR_TARGET_EXIT_DATA || c->r->directive == DIR_TARGET_UPDATE)
    return;
  if (is_in_mapped_whole(c->r, item)) {
    entry->rank = PARTS;
    if (follows_data(kind) && c->last && c->last->rank != STRUCTURES)
      c->last->rank = PARTS;
    return;
  }
  if (follows_data(kind)) // The structure needs room for the pointer or descriptor.
    entry = add_room(c, entry->address, item);
  make_member(c, entry, object, offset);
}

// Whether a clause maps the member at `offset` in `object`, or a member that holds it.
bool is_member_mapped(const region *r, tree object, HOST_WIDE_INT offset) {
  FOR_EACH_CLAUSE (clause, r) {
    if (clause->kind != CLAUSE_MAP || is_base_pointer(clause))
      continue;
    HOST_WIDE_INT start;
    tree item = clause->item, other = mapped_structure(item, &start);
    while (TREE_CODE(item) == ARRAY_REF)
      item = TREE_OPERAND(item, 0);
    if (other && operand_equal_p(other, object, 0) && start <= offset &&
        offset < start + int_size_in_bytes(TREE_TYPE(item)))
      return true;
  }
  return false;
}

static bool has_member_at(collector *c, tree object, HOST_WIDE_INT offset) {
  for (const map_entry *entry : c->maps->entries)
    if (entry->rank == STRUCTURES && entry->group == find_structure(c, object)->entry->group &&
        entry->offset == offset)
      return true;
  return false;
}

// With map(s.length, s.items[:n]), only members of `s` are mapped, so `items` has to be one.
static void make_room_for_pointer(collector *c, struct clause *clause) {
  HOST_WIDE_INT offset;
  tree pointer = clause->item, object = mapped_structure(pointer, &offset);
  if (!object || TREE_CODE(pointer) != COMPONENT_REF || clause->iterators ||
      !find_structure(c, object) || is_member_mapped(c->r, object, offset) ||
      has_member_at(c, object, offset))
    return;
  make_member(c, add_room(c, address_of(pointer), pointer), object, offset);
}

// Only the plain kinds have room for the flag.
gomp_map_kind as_implicit(gomp_map_kind kind) {
  return kind & GOMP_MAP_FLAG_SPECIAL_BITS ? kind : (gomp_map_kind)(kind | GOMP_MAP_IMPLICIT);
}

// A section with no elements moves nothing; the runtime only looks its address up.
static tree kind_of_item(const collector *c, struct clause *clause, gomp_map_kind kind, tree size) {
  unsigned alignment = alignment_of(clause->item);
  if (c->r->directive != DIR_TARGET_EXIT_DATA && !is_openacc(c->r) &&
      maps_component_descriptor(clause))
    return map_kind(GOMP_MAP_ALWAYS_TO, alignment); // The bounds go with the pointer.
  if (counts_entries(c) && kind == GOMP_MAP_TO_PSET && clause->next &&
      clause->next->kind == CLAUSE_MAP && is_base_pointer(clause->next))
    return map_kind((gomp_map_kind)ACC_MAP_DESCRIPTOR, alignment);
  if (has_modifier(clause, MOD_IMPLICIT) && as_implicit(kind) != kind)
    return map_kind(as_implicit(kind), alignment);
  if (!has_modifier(clause, MOD_MAY_BE_EMPTY) || follows_data(kind) || is_attachment(kind))
    return map_kind(kind, alignment);
  gomp_map_kind if_empty = kind == GOMP_MAP_DELETE ? GOMP_MAP_DELETE_ZERO_LEN_ARRAY_SECTION
                                                   : GOMP_MAP_ZERO_LEN_ARRAY_SECTION;
  return evaluate(
      choose(is_nonzero(size), map_kind(kind, alignment), map_kind(if_empty, alignment)));
}

// With OpenACC's `finalize`.
static gomp_map_kind finalized(gomp_map_kind kind) {
  return kind == GOMP_MAP_FROM      ? GOMP_MAP_FORCE_FROM
         : kind == GOMP_MAP_RELEASE ? GOMP_MAP_DELETE
         : kind == GOMP_MAP_DETACH  ? GOMP_MAP_FORCE_DETACH
                                    : kind;
}

// Returns false for a clause that means nothing on this construct.
static bool adjust_kind(const collector *c, gomp_map_kind *kind) {
  bool is_exit = c->r->directive == DIR_TARGET_EXIT_DATA;
  if (*kind == GOMP_MAP_PRESENT_FROM && is_exit) // See needs_presence_test.
    *kind = GOMP_MAP_FROM;
  if (*kind >= GOMP_MAP_PRESENT_ALLOC && *kind <= GOMP_MAP_PRESENT_TOFROM)
    *kind = GOMP_MAP_FORCE_PRESENT; // What is there already is not copied.
  if (*kind == GOMP_MAP_ATTACH_DETACH)
    *kind = is_exit ? GOMP_MAP_DETACH : GOMP_MAP_ATTACH;
  if (is_exit && *kind == GOMP_MAP_TO_PSET && c->last && !is_openacc(c->r)) {
    tree data = c->last->kind;
    bool deletes = tree_fits_uhwi_p(data) && (tree_to_uhwi(data) & UCHAR_MAX) == GOMP_MAP_DELETE;
    *kind = deletes ? GOMP_MAP_DELETE : GOMP_MAP_RELEASE;
  }
  if (find_clause(c->r, CLAUSE_FINALIZE))
    *kind = finalized(*kind);
  return !(is_exit && follows_data(*kind));
}

// What a Fortran pointer, an associate name or a dummy argument stands for.
static bool may_be_part_of_another(const collector *c) {
  tree decl = c->subject;
  return lang_GNU_Fortran() && decl && !is_allocatable(decl) &&
         (lang_hooks.decls.omp_array_data(decl, true) || is_scalar_alias(decl) ||
          lang_hooks.decls.omp_is_allocatable_or_ptr(decl));
}

static int rank_of(const collector *c, gomp_map_kind kind, bool is_implicit) {
  if (is_attachment(kind))
    return ATTACHMENTS;
  if (follows_data(kind) && c->last)
    return c->last->rank == STRUCTURES ? COPIED : c->last->rank;
  if (is_implicit)
    return may_be_part_of_another(c) ? POINTEES : IMPLICIT_MAPS;
  return kind == GOMP_MAP_ALLOC || kind == GOMP_MAP_RELEASE || kind == GOMP_MAP_DELETE ? ALLOCATED
                                                                                       : COPIED;
}

static tree drop_save(tree *slot, int *, void *) {
  while (TREE_CODE(*slot) == SAVE_EXPR)
    *slot = unshare_expr(TREE_OPERAND(*slot, 0));
  return NULL_TREE;
}

// The entries for one item share the saved values of its subscripts, but each has its own loop.
static tree afresh(tree expr) {
  expr = unshare_expr(expr);
  walk_tree(&expr, drop_save, NULL, NULL);
  return expr;
}

// Leaves room for `count` entries after the others, which `deep_stores` is to fill.
static void reserve_entries(map_list *maps, tree count) {
  if (!maps->deep_count)
    maps->deep_arrays = {temporary(ptr_type_node, "map_addresses"),
                         temporary(build_pointer_type(size_type_node), "map_sizes"),
                         temporary(build_pointer_type(short_unsigned_type_node), "map_kinds"),
                         temporary(size_type_node, "position")};
  maps->deep_count = maps->deep_count ? binary(PLUS_EXPR, maps->deep_count, count) : count;
}

// For a libgomp that has no repeated entries.
static void spread_repeated(map_list *maps, tree list, tree count, tree kind) {
  reserve_entries(maps, fold_convert(size_type_node, count));
  const deep_map_arrays *to = &maps->deep_arrays;
  gimple_seq *outer = emit_into(&maps->deep_stores);
  counted_loop loop = begin_loop(size_zero_node, fold_convert(sizetype, count));
  tree pair = binary(MULT_EXPR, loop.index, size_int(2));
  emit_assign(element_at(to->addresses, to->next, ptr_type_node),
              word_at(list, add_constant(pair, 1)));
  emit_assign(element_at(to->sizes, to->next, size_type_node),
              fold_convert(size_type_node, word_at(list, add_constant(pair, 2))));
  emit_assign(element_at(to->kinds, to->next, short_unsigned_type_node), kind);
  emit_increment(to->next);
  end_loop(&loop);
  emit_into(outer);
}

// One entry with the largest size stands for all the items of a clause with iterators. Its address
// is that of their count, followed by the address and size of each.
static void collect_repeated(collector *c, struct clause *clause, gomp_map_kind kind) {
  tree count = evaluate(count_repeats(&c->ranges, clause));
  tree list = allocate_words(add_constant(binary(MULT_EXPR, count, size_int(2)), 1),
                             c->maps->heaps.safe_push(NULL_TREE));
  tree position = temporary_with(size_zero_node, "position");
  append_word(list, position, count);
  auto_vec<counted_loop> loops;
  begin_repeats(&c->ranges, clause, &loops);
  append_word(list, position, address_of_item(afresh(clause->item)));
  append_word(list, position, afresh(size_of_item(clause)));
  end_repeats(clause, &loops);
  if (clause->kind != CLAUSE_MAP && !c->r->plan->has_extensions)
    return spread_repeated(c->maps, list, count, map_kind(kind, alignment_of(clause->item)));
  // What has turned out to be one run needs no list.
  tree is_single = clause->kind == CLAUSE_MAP ? boolean_false_node
                                              : evaluate(compare(EQ_EXPR, count, size_one_node));
  bool may_be_part = !is_attachment(kind) && c->r->directive != DIR_TARGET_EXIT_DATA;
  add_entry(c, may_be_part ? PARTS : rank_of(c, kind, false),
            choose(is_single, word_at(list, size_one_node), fold_convert(ptr_type_node, list)),
            choose(is_single, fold_convert(size_type_node, word_at(list, size_int(2))),
                   build_all_ones_cst(size_type_node)),
            map_kind(kind, alignment_of(clause->item)));
}

static void collect_components(collector *c, struct clause *clause, unsigned kind) {
  // In OpenACC, a program moves each component itself.
  if (is_openacc(c->r) || lists_components_of(c, clause->item))
    return;
  map_list *maps = c->maps;
  bool is_exit = c->r->directive == DIR_TARGET_EXIT_DATA;
  gimple_seq counting = NULL;
  tree count = count_deep_maps(is_exit, clause->node, &counting);
  if (!count)
    return;
  emit_with_cleanup(counting, NULL);
  reserve_entries(maps, count);
  store_deep_maps(is_exit, clause->node, kind, &maps->deep_arrays, &maps->deep_stores);
}

// On `target exit data`, no kind both checks and copies only at the last. So an entry of its own
// checks, as our runtime drops one reference however many entries a construct has for an item.
static bool needs_presence_test(const collector *c, const struct clause *clause) {
  return clause->map_kind == GOMP_MAP_PRESENT_FROM && c->r->directive == DIR_TARGET_EXIT_DATA &&
         c->r->plan->has_extensions;
}

// A null pointer would stay mapped, and no `exit data` names it.
static tree unless_null_at(tree address) {
  address = evaluate(fold_convert(ptr_type_node, address));
  tree value = choose(is_nonzero(address), object_at(address, ptr_type_node), null_pointer_node);
  return choose(is_nonzero(value), address, null_pointer_node);
}

static void collect_map_clause(collector *c, struct clause *clause, bool is_implicit) {
  if (has_modifier(clause, MOD_ONLY_FOR_HOOKS) || try_loose_component(c, clause))
    return;
  tree item = clause->item;
  gomp_map_kind kind = clause->map_kind;
  collect_components(c, clause, is_implicit ? as_implicit(kind) : kind);
  if (kind == GOMP_MAP_FIRSTPRIVATE_POINTER || kind == GOMP_MAP_FIRSTPRIVATE_REFERENCE) {
    // A reference to a pointer may come with the pointer, or with elements that it points to.
    if (DECL_P(item) && c->last && !clause->iterators)
      add_binding(c, item,
                  kind == GOMP_MAP_FIRSTPRIVATE_REFERENCE && is_referent(c->last_item, item)
                      ? ITS_OBJECT
                      : ITS_ELEMENTS,
                  c->last)
          ->bias = evaluate(fold_convert(sizetype, clause->value));
    return;
  }
  if (!adjust_kind(c, &kind))
    return;
  if (clause->iterators && needs_presence_test(c, clause))
    collect_repeated(c, clause, GOMP_MAP_FORCE_PRESENT);
  if (clause->iterators)
    return collect_repeated(c, clause, kind);
  // Fortran reaches an array, of which a section is mapped, through a pointer made for the purpose.
  bool through_pointer = kind == GOMP_MAP_POINTER && TREE_CODE(TREE_TYPE(item)) == ARRAY_TYPE;
  tree address = through_pointer ? address_of_value(address_of(item)) : address_of_item(item);
  if (kind == GOMP_MAP_POINTER && c->r->directive == DIR_TARGET_ENTER_DATA && !through_pointer &&
      !c->in_descriptor && !is_openacc(c->r))
    address = unless_null_at(address);
  map_entry *entry =
      add_entry(c, rank_of(c, kind, is_implicit), address, size_of_item(clause), NULL_TREE);
  if (!DECL_P(item))
    cover_strides(entry, item);
  entry->kind = through_pointer ? map_kind(kind, TYPE_ALIGN_UNIT(ptr_type_node))
                                : kind_of_item(c, clause, kind, entry->size);
  if (needs_presence_test(c, clause))
    add_entry(c, VALUES, entry->address, entry->size,
              map_kind(GOMP_MAP_FORCE_PRESENT, alignment_of(item)));
  note_item(c, entry, item, kind);
  place_in_structure(c, entry, item, kind);
  if (DECL_P(item) && !is_attachment(kind))
    add_binding(c, item, through_pointer ? POINTER_TO_OBJECT : VARIABLE_ITSELF, entry);
  c->in_descriptor = kind == GOMP_MAP_TO_PSET;
  if (!follows_data(kind) && !is_attachment(kind)) {
    c->last = entry;
    c->last_item = item;
  }
}

static gomp_map_kind motion_kind(struct clause *clause) {
  bool is_to = clause->kind == CLAUSE_TO;
  if (has_modifier(clause, MOD_PRESENT))
    return is_to ? GOMP_MAP_ALWAYS_PRESENT_TO : GOMP_MAP_ALWAYS_PRESENT_FROM;
  return is_to ? GOMP_MAP_TO : GOMP_MAP_FROM;
}

static void collect_motion_clause(collector *c, struct clause *clause) {
  if (clause->iterators)
    return collect_repeated(c, clause, motion_kind(clause));
  collect_components(c, clause, motion_kind(clause));
  tree item = clause->item;
  // Fortran names the pointer to the data, or for an optional argument the pointer to that.
  bool is_pointer = DECL_P(item) && lang_hooks.decls.omp_is_allocatable_or_ptr(item);
  bool is_optional = DECL_P(item) && lang_hooks.decls.omp_check_optional_argument(item, false);
  tree address = is_pointer && is_optional   ? object_at(item, ptr_type_node)
                 : is_pointer || is_optional ? item
                                             : address_of_item(item);
  tree variable = item;
  while (INDIRECT_REF_P(variable))
    variable = tree_strip_nop_conversions(TREE_OPERAND(variable, 0));
  if (tree present = DECL_P(variable) ? presence_test(variable) : NULL_TREE)
    address = choose(present, fold_convert(ptr_type_node, address), null_pointer_node);
  map_entry *entry = add_entry(c, COPIED, address, size_of_item(clause),
                               map_kind(motion_kind(clause), alignment_of(item)));
  cover_strides(entry, item);
  while ((is_pointer || is_optional) && POINTER_TYPE_P(TREE_TYPE(item)))
    item = build_fold_indirect_ref(item);
  note_item(c, entry, item, motion_kind(clause));
}

static tree presence_of(tree decl) {
  tree present = presence_test(decl);
  return present ? evaluate(present) : NULL_TREE;
}

// The elements are on the device already, but their descriptor is not.
static void collect_descriptor(collector *c, tree decl) {
  tree present = presence_of(decl), descriptor = whole_object(decl);
  tree size = size_of(TREE_TYPE(descriptor));
  map_entry *entry = add_entry(c, VALUES, address_of(descriptor),
                               present ? choose(present, size, size_zero_node) : size,
                               map_kind(GOMP_MAP_FIRSTPRIVATE, alignment_of(descriptor)));
  add_binding(c, decl, ITS_OBJECT, entry)->present = present;
}

// Where the section of a Fortran array starts, if the construct maps one.
static tree start_of_mapped_section(const collector *c, tree decl) {
  const struct clause *data = NULL;
  FOR_EACH_CLAUSE (clause, c->r) {
    tree item = clause->kind == CLAUSE_MAP ? clause->item : NULL_TREE;
    if (item && !continues_item(clause))
      data = clause;
    else if (item && data && (item == decl || is_referent(item, decl)))
      for (const map_entry *entry : c->maps->entries)
        if (entry->clause == data && entry->item)
          return entry->address;
  }
  return NULL_TREE;
}

static void collect_device_address(collector *c, struct clause *clause) {
  enum clause_kind kind = clause->kind;
  tree decl = clause_variable(clause);
  if (c->r->directive == DIR_TARGET && lang_hooks.decls.omp_array_data(decl, true))
    return collect_descriptor(c, decl);
  bool names_pointer = kind == CLAUSE_USE_DEVICE_PTR || kind == CLAUSE_IS_DEVICE_PTR ||
                       decl != clause->item || lang_hooks.decls.omp_is_allocatable_or_ptr(decl);
  map_role role = lang_hooks.decls.omp_array_data(decl, true) ? DESCRIPTOR_DATA
                  : names_pointer                             ? ITS_ELEMENTS
                                                              : ITS_OBJECT;
  tree address = role == DESCRIPTOR_DATA
                     ? fold_convert(ptr_type_node, lang_hooks.decls.omp_array_data(decl, false))
                 : role == ITS_ELEMENTS
                     ? base_address(decl)
                     : fold_convert(ptr_type_node, address_of(whole_object(decl)));
  tree present = presence_of(decl);
  if (present)
    address = choose(present, address, null_pointer_node);
  bool looks_up = c->r->directive == DIR_TARGET_DATA;
  gomp_map_kind how = !looks_up                              ? GOMP_MAP_FIRSTPRIVATE_INT
                      : find_clause(c->r, CLAUSE_IF_PRESENT) ? GOMP_MAP_USE_DEVICE_PTR_IF_PRESENT
                                                             : GOMP_MAP_USE_DEVICE_PTR;
  bool is_array = role == DESCRIPTOR_DATA || TREE_CODE(object_type(decl)) == ARRAY_TYPE;
  tree start =
      lang_GNU_Fortran() && looks_up && is_array ? start_of_mapped_section(c, decl) : NULL_TREE;
  map_entry *entry =
      add_entry(c, looks_up ? LOOKUPS : VALUES, start ?: address, size_zero_node, map_kind(how, 1));
  map_binding *binding = add_binding(c, decl, role, entry);
  binding->present = present;
  if (start)
    binding->bias = evaluate(binary(MINUS_EXPR, fold_convert(sizetype, start), address));
}

// The region copies a firstprivate allocatable from these, as it cannot read the host's.
static void collect_elements(collector *c, const variable *v) {
  bool has_data = POINTER_TYPE_P(v->copy->type) || lang_hooks.decls.omp_array_data(v->decl, true);
  if (!is_allocatable(v->decl) || !has_data)
    return;
  clause *data = fortran_clauses(c->r, v->decl, GOMP_MAP_TO);
  tree item = data->item;
  map_entry *entry = add_entry(c, VALUES, address_of(item), size_of_item(data),
                               map_kind(GOMP_MAP_FIRSTPRIVATE, BIGGEST_ALIGNMENT / BITS_PER_UNIT));
  add_binding(c, v->decl, FIRST_ELEMENTS, entry);
  collect_packed_components(c, v->decl, entry, item);
}

// A private allocatable comes here too, as it takes its shape from the original.
static void collect_firstprivate(collector *c, variable *v) {
  copy *own = v->copy;
  if (v->plan->travels_as_word) {
    add_binding(c, v->decl, FIRST_VALUE,
                add_entry(c, VALUES, as_word(own->source), size_zero_node,
                          map_kind(GOMP_MAP_FIRSTPRIVATE_INT, TYPE_ALIGN_UNIT(own->type))));
    return;
  }
  tree address =
      copies_as_value(v) ? address_of_value(own->source) : address_of_item(own->original);
  if (own->lead)
    address = offset_by(address, fold_build1(NEGATE_EXPR, size_type_node, own->lead));
  unsigned alignment = by_reference(v->decl) ? TYPE_ALIGN_UNIT(own->type) : alignment_of(v->decl);
  map_entry *entry =
      add_entry(c, VALUES, address, own->size, map_kind(GOMP_MAP_FIRSTPRIVATE, alignment));
  add_binding(c, v->decl, FIRST_OBJECT, entry);
  if (!(v->sharing & FIRSTPRIVATE))
    return;
  collect_elements(c, v);
  if (!own->lead && !is_openacc(c->r))
    collect_packed_components(c, v->decl, entry, own->original);
}

// One of intrinsic type that the region only reads is firstprivate, like any other scalar.
static void collect_alias(collector *c, const variable *v) {
  tree type = TREE_TYPE(TREE_TYPE(v->decl)), size = size_of(type);
  if (TREE_CODE(type) != RECORD_TYPE && !may_write_through(c->r, v->decl)) {
    add_binding(c, v->decl, ITS_ELEMENTS,
                add_entry(c, VALUES, v->decl, size,
                          map_kind(GOMP_MAP_FIRSTPRIVATE, TYPE_ALIGN_UNIT(type))));
    return;
  }
  for (struct clause *clause =
           pointee_map_clauses(v->decl, v->map_kind, size, size_zero_node, c->r->location);
       clause; clause = clause->next)
    collect_map_clause(c, clause, true);
}

static void collect_implicit(collector *c, const variable *v) {
  if (is_scalar_alias(v->decl))
    return collect_alias(c, v);
  // Fortran's hook would map the pointer to a string's length, and not the length.
  bool is_length = by_reference(v->decl) && !lang_hooks.decls.omp_privatize_by_reference(v->decl);
  if (lang_GNU_Fortran() && !is_length) {
    for (struct clause *clause = fortran_clauses(c->r, v->decl, v->map_kind); clause;
         clause = clause->next)
      collect_map_clause(c, clause, true);
    return;
  }
  tree object = whole_object(v->decl);
  if (v->map_kind == GOMP_MAP_ZERO_LEN_ARRAY_SECTION) // A pointer: last, to find what others map.
    add_binding(c, v->decl, ITS_ELEMENTS,
                add_entry(c, LOOKUPS, object, size_zero_node, map_kind(v->map_kind, 1)));
  else
    add_binding(c, v->decl, ITS_OBJECT,
                add_entry(c, IMPLICIT_MAPS, address_of_item(object), size_of(TREE_TYPE(object)),
                          map_kind(as_implicit(v->map_kind), alignment_of(object))));
}

static int compare_entries(const void *left, const void *right) {
  const map_entry *a = *(map_entry *const *)left, *b = *(map_entry *const *)right;
  if (a->rank != b->rank)
    return a->rank - b->rank;
  if (a->group != b->group)
    return a->group - b->group;
  if (a->offset != b->offset)
    return a->offset < b->offset ? -1 : 1;
  return (int)a->index - (int)b->index;
}

void collect_maps(map_list *maps, region *r) {
  collector c = {};
  c.maps = maps;
  c.r = r;
  FOR_EACH_CLAUSE (clause, r) {
    enum clause_kind kind = clause->kind;
    c.clause = clause;
    if (kind == CLAUSE_MAP || kind == CLAUSE_TO || kind == CLAUSE_FROM)
      refresh_size(r, clause);
    if (kind == CLAUSE_MAP)
      collect_map_clause(&c, clause, false);
    else if (kind == CLAUSE_TO || kind == CLAUSE_FROM)
      collect_motion_clause(&c, clause);
  }
  FOR_EACH_CLAUSE (clause, r) {
    c.clause = clause;
    if (clause->kind == CLAUSE_MAP && is_base_pointer(clause))
      make_room_for_pointer(&c, clause);
    else if (clause_sharing(clause) == DEVICE_ADDRESS)
      collect_device_address(&c, clause);
  }
  add_needed_members(&c);
  c.clause = NULL;
  for (variable *v : r->variables) {
    c.subject = v->decl;
    if (v->plan && (v->sharing & FIRSTPRIVATE ||
                    (v->sharing & PRIVATE && lang_hooks.decls.omp_private_outer_ref(v->decl))))
      collect_firstprivate(&c, v);
    else if (v->sharing == MAPPED && v->reason != BY_CLAUSE)
      collect_implicit(&c, v);
  }
  for (const deep_item &item : c.deep_items)
    collect_allocations(&c, &item);
  // Outside a target region, only the use_device clauses change what a name means.
  if (r->directive != DIR_TARGET) {
    unsigned kept = 0;
    for (const map_binding &b : maps->bindings)
      if (b.entry->rank == LOOKUPS)
        maps->bindings[kept++] = b;
    maps->bindings.truncate(kept);
  }
  maps->entries.qsort(compare_entries);
  for (unsigned i = 0; i < maps->entries.length(); i++)
    maps->entries[i]->index = i;
}
