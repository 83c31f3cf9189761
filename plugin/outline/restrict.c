// SPDX-License-Identifier: GPL-3.0-or-later
// Tells GCC which of a closure's captured pointers overlap nothing else that it can reach, as GCC
// would know of restrict parameters, Fortran's arguments, local arrays and new allocations in the
// same code without the directive.
//
// GCC heeds the restrict members of a structure that a restrict parameter points to. So the
// function's parameter is given the type of a view of its record, in which just the safe pointers
// are restrict. Being restrict outside is not enough for that: with `p = a + 1`, neither is safe.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "ir/names.h"
#include "ir/remarks.h"
#include "emit/closure.h"
#include "emit/emit.h"
#include "outline/frame.h"
#include "outline/pointers.h"

// What a closure is given.
struct inventory {
  index_range body;
  hash_map<root *, unsigned> carriers; // How many captures lead to each root.
  auto_vec<const mapped_word *> words; // Of a target, by index. Null for one that is not used.
  bool has_unknown_pointer;
};

static root *family_of(root *r) {
  return r->holder ? r->holder : r;
}

static void add_carrier(inventory *s, origin o) {
  s->has_unknown_pointer |= o.kind == ANYWHERE;
  if (o.from)
    s->carriers.get_or_insert(family_of(o.from))++;
}

static void list_words(const frame *f, inventory *s) {
  s->words.safe_grow_cleared(tree_to_uhwi(SLOT(f->closure, MAP_INDEX)));
  for (unsigned i = s->body.first; i < s->body.end; i++) {
    const mapped_word *word = word_loaded_by(numbered_statements()[i]);
    if (word && word->closure == f->closure) {
      s->words[word->index] = word;
      add_carrier(s, origin_of_word(word));
    }
  }
}

static void take_inventory(const frame *f, inventory *s) {
  s->body = range_of_closure(f->closure);
  s->has_unknown_pointer = false;
  for (const capture &c : f->captures)
    add_carrier(s, origin_of_variable(c.decl, s->body.first));
  if (kind_of(f->closure) == TARGET_CLOSURE)
    list_words(f, s);
}

// GCC sees for itself what escapes within the function that it is optimising.
static bool may_come_back(const inventory *s, const root *r) {
  if (!r->escapes.end || earliest_after(r->escapes.first) >= s->body.end)
    return false;
  bool escapes_outside = r->escapes.first < s->body.first || r->escapes.end > s->body.end;
  return s->has_unknown_pointer || (escapes_outside && obtains_pointers(s->body));
}

// Returns null if there is nothing in the way.
static const char *obstacle_for(inventory *s, root *r) {
  if (*s->carriers.get(family_of(r)) > 1)
    return "the region has another pointer to the same memory";
  if (may_come_back(s, r) || may_come_back(s, family_of(r)))
    return "its value has been stored or passed on, and the region might meet it again";
  return NULL;
}

static tree restrict_pointer_to(tree type) {
  return build_qualified_type(build_pointer_type(type), TYPE_QUAL_RESTRICT);
}

// The type that the view gives a capture, or null if nothing can be claimed of it.
static tree exclusive_type(const frame *f, const capture *c, inventory *s) {
  // Nothing else can point to a register.
  if (c->passing != BY_VALUE && is_gimple_reg(c->decl))
    return restrict_pointer_to(void_type_node);
  origin o = origin_of_variable(c->decl, s->body.first);
  if (!o.from)
    return NULL_TREE;
  construct_id construct = construct_of_closure(f->closure);
  bool was_restrict = TYPE_RESTRICT(TREE_TYPE(c->decl)) && user_name(c->decl);
  if (const char *obstacle = obstacle_for(s, o.from)) {
    if (was_restrict)
      remark_missed(construct, "'%s' may overlap other data here: %s", user_name(c->decl),
                    obstacle);
    return NULL_TREE;
  }
  if (was_restrict && c->passing == BY_VALUE)
    remark_passing(construct, c->decl, PASSED_AS_RESTRICT);
  tree type = TREE_TYPE(c->field);
  bool shows_members = o.kind == IN_ROOT && o.from->is_nested;
  if (c->passing == BY_VALUE && !POINTER_TYPE_P(type))
    return shows_members && !c->stays_in_record ? type : NULL_TREE;
  return restrict_pointer_to(shows_members ? TREE_TYPE(type) : void_type_node);
}

// GCC takes every load from the record to be as wide as its first field, so that is one word.
static void add_gap(tree view, HOST_WIDE_INT from, HOST_WIDE_INT to) {
  if (from == 0 && to > 0) {
    add_field(view, NULL_TREE, ptr_type_node);
    from = int_size_in_bytes(ptr_type_node);
  }
  if (from < to)
    add_field(view, NULL_TREE, build_array_type_nelts(char_type_node, to - from));
}

// A view in the making, with a letter for each field or word of what it covers.
struct view {
  tree type;
  HOST_WIDE_INT covered;
  auto_vec<char> marks;
};

static void add_claim(view *v, HOST_WIDE_INT offset, tree name, tree claim) {
  v->marks.safe_push(!claim ? '-' : claim == restrict_pointer_to(void_type_node) ? 'r' : 'R');
  if (!claim)
    return;
  add_gap(v->type, v->covered, offset);
  add_field(v->type, name, claim);
  v->covered = offset + int_size_in_bytes(claim);
}

// These two return the size that the view must have.
static HOST_WIDE_INT view_record(const frame *f, inventory *s, view *v) {
  hash_map<tree, tree> claims;
  for (const capture &c : f->captures)
    claims.put(c.field, exclusive_type(f, &c, s));
  for (tree field = TYPE_FIELDS(f->record_type); field; field = DECL_CHAIN(field))
    add_claim(v, int_byte_position(field), DECL_NAME(field), *claims.get(field));
  // GCC takes what lies beyond the view to be part of its last field.
  return int_size_in_bytes(f->record_type) +
         (SLOT(f->closure, HAS_PAYLOAD) ? int_size_in_bytes(ptr_type_node) : 0);
}

static HOST_WIDE_INT view_words(inventory *s, view *v) {
  HOST_WIDE_INT width = int_size_in_bytes(ptr_type_node);
  for (unsigned i = 0; i < s->words.length(); i++) {
    root *r = s->words[i] ? origin_of_word(s->words[i]).from : NULL;
    add_claim(v, i * width, NULL_TREE,
              r && !obstacle_for(s, r) ? restrict_pointer_to(void_type_node) : NULL_TREE);
  }
  return (s->words.length() + 1) * width; // The record's address comes last.
}

void keep_restrict(const frame *f) {
  inventory s;
  take_inventory(f, &s);
  view v = {begin_record(".omp_view"), 0, {}};
  HOST_WIDE_INT size =
      kind_of(f->closure) == TARGET_CLOSURE ? view_words(&s, &v) : view_record(f, &s, &v);
  if (!v.covered)
    return;
  add_gap(v.type, v.covered, size);
  end_record(v.type);
  gcc_assert(int_size_in_bytes(v.type) == ROUND_UP(size, TYPE_ALIGN_UNIT(v.type)));
  TREE_TYPE(DECL_ARGUMENTS(f->function)) = restrict_pointer_to(v.type);
  // Identical-code folding compares attributes, but not what a parameter points to.
  v.marks.safe_push(0);
  add_attribute(f->function, "lite restrict", build_string(v.marks.length(), v.marks.address()));
  if (dump_file)
    fprintf(dump_file, "%s: restrict captures %s\n", fndecl_name(f->function), v.marks.address());
}
