// SPDX-License-Identifier: GPL-3.0-or-later
// Keeps what the notes before a directive say, and puts it among that directive's nodes.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "emit/emit.h"
#include "gcc/gfortran.h"
#include "read/marked-maps.h"
#include "read/markers.h"
#include "read/noted.h"
#include "read/reader.h"

static struct {
  bool has_notes;
  tree nodes;   // To be added.
  tree present; // The nodes of the twin directive.
  tree cleanup; // To follow it.
  bool has_no_items, is_for_first_team;
  const note *set, *update, *addresses;
  vec<const note *> mappers;
  vec<tree> copies; // The statements that copied an allocator before its region had made it.
} held;

tree *clause_nodes_slot(tree stmt) {
  return &TREE_OPERAND(stmt, TREE_OPERAND_LENGTH(stmt) > 1);
}

// ---- uses_allocators ----

static tree find_traits(tree *slot, int *, void *) {
  return declared_as(*slot, TRAITS_NAME) ? *slot : NULL_TREE;
}

// Returns a copy that lasts as long as `scope`, or 0 if there are none.
static tree keep_traits(const found_note *n, tree scope) {
  tree block = walk_tree(&BIND_EXPR_BODY(n->block), find_traits, NULL, NULL);
  if (!block)
    return integer_zero_node;
  tree traits = declared_as(block, TRAITS_NAME), type = TREE_TYPE(traits);
  if (TREE_CODE(type) != ARRAY_TYPE || !TYPE_SIZE(type) || !TREE_CONSTANT(TYPE_SIZE(type))) {
    error_at(n->text->location, "expected an array of traits whose size is a constant");
    return integer_zero_node;
  }
  DECL_IGNORED_P(traits) = true;
  tree copy = add_hidden_variable(scope, type, "traits");
  TREE_ADDRESSABLE(copy) = true;
  BIND_EXPR_BODY(block) = build2(COMPOUND_EXPR, void_type_node, BIND_EXPR_BODY(block),
                                 build2(MODIFY_EXPR, void_type_node, copy, traits));
  return copy;
}

clause *noted_allocator(tree marker) {
  enum { VARIABLE, SPACE, TRAITS };
  tree variable = marker_operand(marker, VARIABLE), space = marker_operand(marker, SPACE);
  STRIP_NOPS(variable);
  tree type = TREE_TYPE(variable), traits = marker_operand(marker, TRAITS);
  if (INDIRECT_REF_P(variable)) // A dummy argument.
    variable = TREE_OPERAND(variable, 0);
  if (!is_variable(variable) || TREE_CODE(type) != INTEGER_TYPE ||
      TYPE_PRECISION(type) != POINTER_SIZE) {
    error_at(EXPR_LOCATION(marker),
             "expected a scalar variable of kind %<omp_allocator_handle_kind%>");
    return NULL;
  }
  if (TREE_CODE(space) != INTEGER_CST) {
    error_at(EXPR_LOCATION(marker), "expected a predefined memory space in %<memspace%>");
    return NULL;
  }
  clause *c = clause_for(marker, CLAUSE_USES_ALLOCATORS, variable);
  c->value = space;
  c->second = integer_zerop(traits) ? NULL_TREE : traits;
  return c;
}

// ---- interop and dispatch ----

tree noted_interop_object(tree marker, bool is_written) {
  tree operand = marker_operand(marker, 0), type = TREE_TYPE(operand);
  bool is_address = POINTER_TYPE_P(type);
  type = is_address ? TREE_TYPE(type) : type;
  if ((is_address || !is_written) && TREE_CODE(type) == INTEGER_TYPE &&
      TYPE_PRECISION(type) == POINTER_SIZE)
    return addressed_operand(marker, 0);
  error_at(EXPR_LOCATION(marker), "expected a scalar variable of kind %<omp_interop_kind%>");
  return error_mark_node;
}

struct call_search {
  const char *name;
  tree *named, *last;
};

static tree note_call(tree *slot, int *descend, void *data) {
  call_search *search = (call_search *)data;
  tree callee = TREE_CODE(*slot) == CALL_EXPR ? get_callee_fndecl(*slot) : NULL_TREE;
  if (!callee || fndecl_built_in_p(callee) || IDENTIFIER_POINTER(DECL_NAME(callee))[0] == '_')
    return NULL_TREE;
  search->last = slot;
  if (id_equal(DECL_NAME(callee), search->name))
    search->named = slot;
  *descend = false;
  return NULL_TREE;
}

// The name may be generic, or given by a USE statement.
tree *find_noted_call(tree *body, const char *name) {
  call_search search = {name, NULL, NULL};
  walk_tree(body, note_call, &search, NULL);
  return search.named ?: search.last;
}

// ---- num_threads ----

static tree team_size; // The node for the next `parallel`, which may be an inner leaf.

static tree find_text(tree *slot, int *, void *) {
  return declared_as(*slot, TEXT_NAME) ? *slot : NULL_TREE;
}

static tree find_string(tree *slot, int *, void *) {
  return TREE_CODE(*slot) == STRING_CST ? *slot : NULL_TREE;
}

static tree find_variable_part(tree *slot, int *, void *) {
  bool is_ours =
      VAR_P(*slot) && DECL_NAME(*slot) && strstr(IDENTIFIER_POINTER(DECL_NAME(*slot)), TEXT_NAME);
  return is_variable(*slot) && !DECL_ARTIFICIAL(*slot) && !is_ours ? *slot : NULL_TREE;
}

static tree message_of(const found_note *n) {
  tree block = walk_tree(&BIND_EXPR_BODY(n->block), find_text, NULL, NULL);
  if (!block)
    return string_for("the team does not have the size that num_threads(strict) asks for");
  tree text = walk_tree(&BIND_EXPR_BODY(block), find_string, NULL, NULL);
  if (text && !walk_tree(&BIND_EXPR_BODY(block), find_variable_part, NULL, NULL))
    return string_for(ggc_alloc_string(TREE_STRING_POINTER(text), TREE_STRING_LENGTH(text)));
  sorry_at(n->text->location,
           "in Fortran, the %<message%> of %<parallel%> must be a constant string");
  return string_for("");
}

void hold_team_size(const found_note *n) {
  enum { MESSAGE = 2 };
  auto_vec<tree, 8> operands;
  list_operands(n, &operands);
  operands.safe_insert(MESSAGE,
                       build1(NOP_EXPR, build_pointer_type(char_type_node), message_of(n)));
  team_size = build_marker_node(n->text, operands);
}

// ---- Holding ----

static tree find_directive(tree *slot, int *, void *) {
  return is_gcc_directive(*slot) ? *slot : NULL_TREE;
}

tree hold_clause_note(const found_note *n, tree scope) {
  auto_vec<tree, 4> operands;
  list_operands(n, &operands);
  held.has_notes = true;
  if (n->text->role == NOTE_REPEATED)
    return read_repeated_item(n, scope, &held.nodes, &held.cleanup);
  if (n->text->role == NOTE_DEPENDENCE) {
    held.nodes = chainon(held.nodes, read_dependence_note(n, scope));
    return n->block;
  }
  if (n->text->tag == MARK_NOVARIANTS || n->text->tag == MARK_NOCONTEXT)
    operands[0] = as_condition(n->text, operands[0]);
  if (n->text->tag == MARK_DISPATCH)
    operands.safe_push(string_for(n->text->name));
  if (n->text->role == NOTE_ALLOCATOR)
    operands.safe_push(keep_traits(n, scope));
  if (n->text->role == NOTE_PRESENT)
    held.present =
        *clause_nodes_slot(walk_tree(&BIND_EXPR_BODY(n->block), find_directive, NULL, NULL));
  else if (n->text->role == NOTE_INOUTSET)
    held.set = n->text;
  else if (n->text->role == NOTE_MAPPER)
    held.mappers.safe_push(n->text);
  else if (n->text->role == NOTE_NO_ITEMS)
    held.has_no_items = true;
  else if (n->text->role == NOTE_FIRST_TEAM)
    held.is_for_first_team = true;
  else if (n->text->role == NOTE_UPDATE)
    held.update = n->text;
  else if (n->text->role == NOTE_DEVICE_ADDRESSES)
    held.addresses = n->text;
  else
    held.nodes = chainon(held.nodes, build_marker_node(n->text, operands));
  return n->text->role == NOTE_ALLOCATOR ? n->block : build_empty_stmt(n->text->location);
}

// gfortran evaluates the allocator of an `allocate` clause before the construct.
bool hold_allocator_copy(tree stmt) {
  if (TREE_CODE(stmt) != MODIFY_EXPR || !VAR_P(TREE_OPERAND(stmt, 0)) ||
      DECL_NAME(TREE_OPERAND(stmt, 0)))
    return false;
  for (tree node = held.nodes; node; node = OMP_CLAUSE_CHAIN(node)) {
    tree marker = OMP_CLAUSE_DECL(node);
    if (tag_of(marker) == MARK_ALLOCATOR &&
        operand_equal_p(marker_operand(marker, 0), TREE_OPERAND(stmt, 1), 0))
      return held.copies.safe_push(stmt);
  }
  return false;
}

// ---- Applying ----

static tree use_allocator_itself(tree *slot, int *, void *) {
  for (tree copy : held.copies)
    if (*slot == TREE_OPERAND(copy, 0))
      *slot = unshare_expr(TREE_OPERAND(copy, 1));
  return NULL_TREE;
}

// The nodes with this code start with as many as the twin has.
static void mark_present(tree nodes, omp_clause_code code) {
  tree twin = omp_find_clause(held.present, code);
  for (tree node = omp_find_clause(nodes, code); node && twin;
       node = omp_find_clause(OMP_CLAUSE_CHAIN(node), code)) {
    if (code == OMP_CLAUSE_MAP)
      OMP_CLAUSE_SET_MAP_KIND(node, as_present(OMP_CLAUSE_MAP_KIND(node)));
    else
      modifiers_of(node)->is_present = true;
    twin = omp_find_clause(OMP_CLAUSE_CHAIN(twin), code);
  }
}

// A marker goes on each side of them.
static void mark_set(tree *nodes) {
  tree last = omp_find_clause(*nodes, OMP_CLAUSE_DEPEND);
  for (int i = 1; last && i < held.set->count; i++)
    last = omp_find_clause(OMP_CLAUSE_CHAIN(last), OMP_CLAUSE_DEPEND);
  gcc_assert(last);
  OMP_CLAUSE_CHAIN(last) = chainon(build_marker_node(held.set, vNULL), OMP_CLAUSE_CHAIN(last));
  *nodes = chainon(build_marker_node(held.set, vNULL), *nodes);
}

static void mark_device_addresses(tree *link) {
  for (int count = 0; *link && count < held.addresses->count; link = &OMP_CLAUSE_CHAIN(*link)) {
    if (OMP_CLAUSE_CODE(*link) != OMP_CLAUSE_IS_DEVICE_PTR)
      continue;
    auto_vec<tree, 1> operands;
    operands.quick_push(OMP_CLAUSE_DECL(*link));
    *link = chainon(build_marker_node(held.addresses, operands), OMP_CLAUSE_CHAIN(*link));
    count++;
  }
}

// Null for a node that is about a pointer or a descriptor.
static tree as_motion(tree node) {
  tree item = OMP_CLAUSE_DECL(node);
  gomp_map_kind kind = OMP_CLAUSE_MAP_KIND(node);
  bool is_to = kind == GOMP_MAP_TO || kind == as_present(GOMP_MAP_TO);
  if ((!is_to && kind != GOMP_MAP_ALLOC && kind != GOMP_MAP_PRESENT_ALLOC) ||
      is_descriptor_type(TREE_TYPE(item)))
    return NULL_TREE;
  tree motion =
      build_omp_clause(OMP_CLAUSE_LOCATION(node), is_to ? OMP_CLAUSE_TO : OMP_CLAUSE_FROM);
  OMP_CLAUSE_DECL(motion) = item;
  OMP_CLAUSE_SIZE(motion) = OMP_CLAUSE_SIZE(node);
  modifiers_of(motion)->is_present = kind != GOMP_MAP_TO && kind != GOMP_MAP_ALLOC;
  return motion;
}

static void make_update(tree stmt) {
  TREE_SET_CODE(stmt, OMP_TARGET_UPDATE);
  for (tree *link = clause_nodes_slot(stmt); *link;) {
    tree next = OMP_CLAUSE_CHAIN(*link);
    if (OMP_CLAUSE_CODE(*link) == OMP_CLAUSE_MAP && !(*link = as_motion(*link))) {
      *link = next;
      continue;
    }
    OMP_CLAUSE_CHAIN(*link) = next;
    link = &OMP_CLAUSE_CHAIN(*link);
  }
}

void restore_taskwait(tree *slot) {
  if (held.has_notes && TREE_CODE(*slot) == CALL_EXPR && directive_of(*slot) == DIR_TASKWAIT)
    *slot = build2_loc(EXPR_LOC_OR_LOC(*slot, input_location), OMP_TASK, void_type_node, NULL_TREE,
                       NULL_TREE);
}

static void remove_items(tree *link) {
  while (*link)
    if (OMP_CLAUSE_CODE(*link) == OMP_CLAUSE_MAP || OMP_CLAUSE_CODE(*link) == OMP_CLAUSE_TO)
      *link = OMP_CLAUSE_CHAIN(*link);
    else
      link = &OMP_CLAUSE_CHAIN(*link);
}

static tree with_code_around(tree stmt) {
  if (held.is_for_first_team)
    return build3(COND_EXPR, void_type_node, is_nonzero(runtime_call(RT_omp_get_team_num)),
                  build_empty_stmt(EXPR_LOCATION(stmt)), stmt);
  return held.cleanup ? build2(COMPOUND_EXPR, void_type_node, stmt, held.cleanup) : stmt;
}

void apply_clause_notes(tree *slot) {
  slot = apply_teams_condition(slot);
  tree stmt = *slot, *nodes = clause_nodes_slot(stmt);
  apply_alignments(stmt);
  apply_inductions(stmt);
  if (tree setup = apply_sections(stmt)) {
    *slot = build2(COMPOUND_EXPR, void_type_node, setup, stmt);
    slot = &TREE_OPERAND(*slot, 1);
  }
  if (TREE_CODE(stmt) == OMP_PARALLEL) {
    *nodes = chainon(*nodes, team_size);
    team_size = NULL_TREE;
  }
  if (!held.has_notes)
    return;
  if (held.has_no_items)
    remove_items(nodes);
  for (omp_clause_code code : {OMP_CLAUSE_MAP, OMP_CLAUSE_TO, OMP_CLAUSE_FROM})
    mark_present(*nodes, code);
  for (const note *mapper : held.mappers)
    check_mapper_is_applied(mapper, stmt);
  if (held.update)
    make_update(stmt);
  if (held.addresses)
    mark_device_addresses(nodes);
  if (held.set)
    mark_set(nodes);
  if (!held.copies.is_empty())
    walk_tree(&stmt, use_allocator_itself, NULL, NULL);
  *nodes = chainon(*nodes, held.nodes);
  *slot = with_code_around(stmt);
  held.copies.release();
  held.mappers.release();
  held = {};
}
