// SPDX-License-Identifier: GPL-3.0-or-later
// The copies of copy.h. GCC's inliner copies the GENERIC, and we the regions.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "ir/copy.h"
#include "ir/walk.h"

// ---- What stays ----

static void keep(tree_copies *copies, tree decl) {
  copies->put(decl, decl);
  for (tree type = TREE_TYPE(decl); type && variably_modified_type_p(type, NULL_TREE);
       type = TREE_TYPE(type))
    copies->put(type, type);
}

void keep_in_copies(tree_copies *copies, tree t) {
  if (is_variable(t) || TREE_CODE(t) == SAVE_EXPR)
    keep(copies, t);
  else if (TREE_CODE(t) == BIND_EXPR)
    for (tree decl = BIND_EXPR_VARS(t); decl; decl = DECL_CHAIN(decl))
      if (TREE_CODE(decl) != LABEL_DECL) // C lists them all in the outermost block.
        keep(copies, decl);
}

// ---- What cannot be copied ----

static const char *obstacle_in_region(const region *r, const region *top) {
  if (has_trait(r, MOVES_DATA) || r->directive == DIR_DISPATCH)
    return "it has a construct for another device";
  // gfortran keeps the bounds where a copy of the type would still have the old variables.
  for (const variable *v : r->variables)
    if (lang_GNU_Fortran() && v->sharing & PRIVATISED && !find_variable(top, v->decl) &&
        declaring_region(v->decl) && variably_modified_type_p(TREE_TYPE(v->decl), NULL_TREE))
      return "it declares an array or string, of variable size, that a construct makes private";
  return NULL;
}

// The inliner's copy of such a type keeps some of the original's sizes.
static bool has_variable_parts(tree type) {
  for (bool is_element = false; variably_modified_type_p(type, NULL_TREE); type = TREE_TYPE(type)) {
    if (RECORD_OR_UNION_TYPE_P(type) ||
        (is_element && TREE_CODE(type) == ARRAY_TYPE && TYPE_STRING_FLAG(type)))
      return true;
    if (!TREE_TYPE(type))
      break;
    is_element = TREE_CODE(type) == ARRAY_TYPE;
  }
  return false;
}

struct obstacle_search {
  const region *top;
  const char *found;
};

static void find_obstacle(code_walk *walk, tree *slot, region *in) {
  obstacle_search *search = (obstacle_search *)walk->data;
  if (const region *r = region_of(*slot))
    search->found = walk->evaluated.add(*slot) ? "it has a construct in a clause"
                                               : search->found ?: obstacle_in_region(r, search->top);
  else if (TREE_CODE(*slot) == GOTO_EXPR && TREE_CODE(GOTO_DESTINATION(*slot)) != LABEL_DECL)
    search->found = "it has a computed 'goto'";
  for (tree decl = TREE_CODE(*slot) == BIND_EXPR ? BIND_EXPR_VARS(*slot) : NULL_TREE; decl;
       decl = DECL_CHAIN(decl))
    if (TREE_CODE(decl) == FUNCTION_DECL && DECL_INITIAL(decl) && decl_function_context(decl))
      search->found = "it defines a nested function";
    else if (allocate_directive_of(decl))
      search->found = "it has an 'allocate' directive";
    else if (VAR_P(decl) && has_variable_parts(TREE_TYPE(decl)))
      search->found = "it declares a structure, or an array of strings, of variable size";
  walk_parts(walk, *slot, in);
}

const char *obstacle_to_copy(region *r) {
  obstacle_search search = {r, NULL};
  code_walk walk(find_obstacle, &search);
  walk_code(&walk, body_slot(r), r);
  return search.found;
}

// ---- Copying ----

struct copier {
  copy_body_data inliner;
  hash_map<const void *, void *> parts; // Those of regions, which may be shared.
  auto_vec<tree> initialised; // Variables whose copies may still share their initial values.
};

static tree copy_declaration(tree decl, copy_body_data *inliner) {
  if (VAR_P(decl) && DECL_SEEN_IN_BIND_EXPR_P(decl)) // A temporary of the whole function.
    return decl;
  tree copy = copy_node(decl);
  DECL_IGNORED_P(copy) |= !VAR_P(decl);
  if (VAR_P(decl) && DECL_INITIAL(decl))
    ((copier *)inliner)->initialised.safe_push(decl);
  return copy;
}

// The C front end gives its temporaries no function, so the inliner would take them for global.
static void claim_temporaries(code_walk *walk, tree *slot, region *in) {
  if (TREE_CODE(*slot) == TARGET_EXPR && !DECL_CONTEXT(TARGET_EXPR_SLOT(*slot)))
    DECL_CONTEXT(TARGET_EXPR_SLOT(*slot)) = current_function_decl;
  if (const region *r = region_of(*slot))
    FOR_EACH_CLAUSE (c, r)
      if (clause_sharing(c) == REDUCTION)
        for (tree *code : {&c->reduction->initialiser, &c->reduction->combiner})
          walk_code(walk, code, in);
  walk_parts(walk, *slot, in);
}

static void copy_trees(copier *c, std::initializer_list<tree *> slots) {
  for (tree *slot : slots)
    walk_tree(slot, copy_tree_body_r, &c->inliner, NULL);
  // The inliner misses the value of a variable that is in no block, such as a compound literal.
  while (!c->initialised.is_empty()) {
    tree decl = c->initialised.pop(), *value = &DECL_INITIAL(*c->inliner.decl_map->get(decl));
    if (*value == DECL_INITIAL(decl))
      walk_tree(value, copy_tree_body_r, &c->inliner, NULL);
  }
}

// Points `*part` to its copy. Returns that if it is new, and so still has the original's trees.
template <typename T> static T *start_copy(copier *c, T **part) {
  if (!*part)
    return NULL;
  bool is_made;
  void *&copy = c->parts.get_or_insert(*part, &is_made);
  if (!is_made)
    copy = memcpy((void *)NEW(T), *part, sizeof(T));
  *part = (T *)copy;
  return is_made ? NULL : *part;
}

static void copy_clause(copier *c, clause **slot) {
  clause *copy = start_copy(c, slot);
  if (!copy)
    return;
  copy_trees(c, {&copy->item, &copy->value, &copy->second});
  for (clause_iterator *i = start_copy(c, &copy->iterators); i; i = start_copy(c, &i->next))
    copy_trees(c, {&i->variable, &i->begin, &i->end, &i->step, &i->written_step});
  if (copy->kind == CLAUSE_LASTPRIVATE || copy->kind == CLAUSE_LINEAR)
    copy_trees(c, {&copy->step_past_end});
  else if (copy->kind == CLAUSE_DOACROSS)
    for (sink_term *t = start_copy(c, &copy->doacross.terms); t; t = start_copy(c, &t->next))
      copy_trees(c, {&t->variable, &t->offset});
  else if (clause_sharing(copy) == REDUCTION)
    if (reduction_operator *op = start_copy(c, &copy->reduction))
      copy_trees(c, {&op->outer, &op->inner, &op->initialiser, &op->combiner});
}

static loop_nest *copy_loops(copier *c, const loop_nest *original) {
  loop_nest *nest = new_loop_nest();
  *nest = {original->pre_body, original->headers.copy(), original->variables.copy(), 0};
  copy_trees(c, {&nest->pre_body});
  for (loop_header &h : nest->headers)
    copy_trees(c, {&h.variable, &h.lower.factor, &h.lower.offset, &h.upper.factor, &h.upper.offset,
                   &h.step});
  for (iteration_variable &v : nest->variables)
    copy_trees(c, {&v.stepped, &v.written, &v.position, &v.range_variable});
  return nest;
}

static void copy_variable(copier *c, const variable *original, region *into) {
  variable changed = *original;
  copy_trees(c, {&changed.decl});
  for (clause **slot :
       {&changed.private_clause, &changed.first_clause, &changed.last_clause,
        &changed.linear_clause, &changed.reduction_clause, &changed.allocate_clause})
    copy_clause(c, slot);
  *add_variable(into, changed.decl, 0, changed.reason) = changed;
}

static tree copy_region(copier *c, const region *original, tree body, region *in) {
  region *r = new_region(original->directive, original->location, TREE_TYPE(original->anchor));
  tree anchor = r->anchor;
  ANCHORED_BODY(anchor) = body;
  *r = *original;
  r->anchor = anchor;
  r->outer = in;
  r->children = vNULL;
  r->by_decl = NULL;
  r->variables = vNULL;
  for (clause **slot = &r->clauses; *slot; slot = &(*slot)->next)
    copy_clause(c, slot);
  for (const variable *v : original->variables)
    copy_variable(c, v, r);
  if (r->loops)
    r->loops = composite_outer(r) ? composite_outer(r)->loops : copy_loops(c, r->loops);
  if (r->directive == DIR_ATOMIC && start_copy(c, &r->atomic))
    copy_trees(c, {&r->atomic->address, &r->atomic->new_value});
  return anchor;
}

static void complete_copy(code_walk *walk, tree *slot, region *in) {
  if (const region *original = region_of(*slot))
    *slot = copy_region((copier *)walk->data, original, ANCHORED_BODY(*slot), in);
  // The gimplifier changes the constraint of an operand that is both read and written.
  for (tree output = TREE_CODE(*slot) == ASM_EXPR ? ASM_OUTPUTS(*slot) : NULL_TREE; output;
       output = TREE_CHAIN(output))
    TREE_PURPOSE(output) = copy_node(TREE_PURPOSE(output));
  // To a debugger it is a scope like any other, and not an inlined one.
  if (tree block = TREE_CODE(*slot) == BIND_EXPR ? BIND_EXPR_BLOCK(*slot) : NULL_TREE) {
    BLOCK_ABSTRACT_ORIGIN(block) = NULL_TREE;
    BLOCK_NONLOCALIZED_VARS(block) = NULL;
  }
  walk_parts(walk, *slot, in);
}

tree copy_body_of(region *r, tree_copies *copies) {
  copier c;
  c.inliner = {};
  c.inliner.src_fn = c.inliner.dst_fn = current_function_decl;
  c.inliner.src_cfun = cfun;
  c.inliner.decl_map = copies;
  c.inliner.copy_decl = copy_declaration;
  c.inliner.do_not_fold = true;
  for (const variable *v : r->variables)
    keep(copies, v->decl);
  tree body = *body_slot(r);
  code_walk claim(claim_temporaries);
  walk_code(&claim, &body, r);
  copy_trees(&c, {&body});
  code_walk walk(complete_copy, &c);
  walk_code(&walk, &body, r);
  return body;
}
