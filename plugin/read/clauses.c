// SPDX-License-Identifier: GPL-3.0-or-later
// Makes clauses of GCC's nodes for them.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "read/markers.h"
#include "read/reader.h"

static bool find_kind(tree node, enum clause_kind *kind) {
#define SAME(name)                                                                                 \
  { OMP_CLAUSE_##name, CLAUSE_##name }
  static const struct {
    omp_clause_code code;
    enum clause_kind kind;
  } rows[] = {SAME(SHARED),
              SAME(PRIVATE),
              SAME(FIRSTPRIVATE),
              SAME(LASTPRIVATE),
              SAME(LINEAR),
              SAME(REDUCTION),
              SAME(IN_REDUCTION),
              SAME(TASK_REDUCTION),
              SAME(DETACH),
              SAME(IS_DEVICE_PTR),
              SAME(HAS_DEVICE_ADDR),
              SAME(USE_DEVICE_PTR),
              SAME(USE_DEVICE_ADDR),
              SAME(COPYIN),
              SAME(COPYPRIVATE),
              SAME(ALLOCATE),
              SAME(ALIGNED),
              SAME(NONTEMPORAL),
              SAME(INCLUSIVE),
              SAME(EXCLUSIVE),
              SAME(MAP),
              SAME(TO),
              SAME(FROM),
              SAME(DEPEND),
              SAME(AFFINITY),
              SAME(INIT),
              SAME(USE),
              SAME(DESTROY),
              SAME(INTEROP),
              SAME(IF),
              SAME(FINAL),
              SAME(NUM_THREADS),
              SAME(NUM_TEAMS),
              SAME(THREAD_LIMIT),
              SAME(SCHEDULE),
              SAME(DIST_SCHEDULE),
              SAME(DEVICE),
              SAME(PRIORITY),
              SAME(GRAINSIZE),
              SAME(NUM_TASKS),
              SAME(FILTER),
              SAME(NOVARIANTS),
              SAME(NOCONTEXT),
              SAME(COLLAPSE),
              SAME(ORDERED),
              SAME(SAFELEN),
              SAME(SIMDLEN),
              SAME(SIZES),
              SAME(PARTIAL),
              SAME(BIND),
              SAME(DEFAULT),
              SAME(DEFAULTMAP),
              SAME(DEVICE_TYPE),
              SAME(DOACROSS),
              SAME(FULL),
              SAME(HINT),
              SAME(MERGEABLE),
              SAME(NOGROUP),
              SAME(NOWAIT),
              SAME(ORDER),
              SAME(PROC_BIND),
              SAME(SIMD),
              SAME(THREADS),
              SAME(UNTIED),
              SAME(ASYNC),
              SAME(WAIT),
              SAME(SELF),
              SAME(NUM_GANGS),
              SAME(NUM_WORKERS),
              SAME(VECTOR_LENGTH),
              SAME(GANG),
              SAME(WORKER),
              SAME(VECTOR),
              SAME(INDEPENDENT),
              SAME(SEQ),
              SAME(AUTO),
              SAME(TILE),
              SAME(IF_PRESENT),
              SAME(FINALIZE)};
#undef SAME
  for (const auto &row : rows)
    if (row.code == OMP_CLAUSE_CODE(node)) {
      *kind = doacross_kind_of(node) ? CLAUSE_DOACROSS : row.kind;
      return true;
    }
  return false;
}

// ---- Operands ----

// GCC has them in the same order, as many as it knows of.
static void read_operands(clause *c, tree node) {
  const struct {
    unsigned operand;
    tree *slot;
  } parts[] = {{HAS_ITEM, &c->item},
               {HAS_VALUE | HAS_EARLY_VALUE, &c->value},
               {HAS_SECOND | HAS_EARLY_SECOND, &c->second}};
  int next = 0;
  for (const auto &part : parts)
    if (has_operand(c->kind, part.operand) && next < omp_clause_num_ops[OMP_CLAUSE_CODE(node)])
      *part.slot = OMP_CLAUSE_OPERAND(node, next++);
}

static void read_iterators(clause *c, tree node) {
  clause_iterator **end = &c->iterators;
  for (tree parts = iterators_of(node); parts; parts = next_iterator(parts)) {
    *end = NEW(clause_iterator);
    **end = {TREE_VEC_ELT(parts, 0), TREE_VEC_ELT(parts, 1), TREE_VEC_ELT(parts, 2),
             TREE_VEC_ELT(parts, 3), TREE_VEC_ELT(parts, 4), NULL};
    end = &(*end)->next;
  }
  if (c->iterators && TREE_CODE(c->item) == TREE_LIST)
    c->item = TREE_VALUE(c->item);
}

// The C front end copies an operator's code for each clause, but not the values of its compound
// literals. Those still have the directive's own omp_in and the rest.
static tree finish_copying_operator(tree *slot, int *, void *data) {
  clause *c = (clause *)data;
  if (TREE_CODE(*slot) == COMPOUND_LITERAL_EXPR &&
      !TREE_STATIC(COMPOUND_LITERAL_EXPR_DECL(*slot))) {
    tree literal = COMPOUND_LITERAL_EXPR_DECL(*slot) = copy_node(COMPOUND_LITERAL_EXPR_DECL(*slot));
    DECL_CONTEXT(literal) = current_function_decl;
    DECL_CHAIN(literal) = NULL_TREE;
    DECL_INITIAL(literal) = unshare_expr(DECL_INITIAL(literal));
    walk_tree(&DECL_INITIAL(literal), finish_copying_operator, c, NULL);
  } else if (VAR_P(*slot) && DECL_ARTIFICIAL(*slot) && DECL_NAME(*slot)) {
    tree name = DECL_NAME(*slot);
    c->modifiers |= id_equal(name, "omp_orig") ? MOD_USES_ORIGINAL : 0;
    if (id_equal(name, "omp_in") || id_equal(name, "omp_priv"))
      *slot = c->reduction->inner;
    else if (id_equal(name, "omp_out") || id_equal(name, "omp_orig"))
      *slot = c->reduction->outer;
  }
  return NULL_TREE;
}

static void read_operator(clause *c, tree node) {
  reduction_operator *op = c->reduction = NEW(reduction_operator);
  op->code = OMP_CLAUSE_REDUCTION_CODE(node);
  op->initialiser = OMP_CLAUSE_REDUCTION_INIT(node);
  op->combiner = OMP_CLAUSE_REDUCTION_MERGE(node);
  op->outer = OMP_CLAUSE_REDUCTION_PLACEHOLDER(node);
  op->inner = TREE_CODE(OMP_CLAUSE_DECL(node)) == MEM_REF
                  ? OMP_CLAUSE_REDUCTION_DECL_PLACEHOLDER(node)
                  : OMP_CLAUSE_DECL(node);
  if (lang_GNU_C())
    for (tree *code : {&op->initialiser, &op->combiner})
      walk_tree(code, finish_copying_operator, c, NULL);
}

static void read_doacross(clause *c, tree node) {
  c->doacross.kind = doacross_kind_of(node);
  sink_term **end = &c->doacross.terms;
  for (tree term = c->doacross.kind == SINK ? OMP_CLAUSE_DECL(node) : NULL_TREE;
       term && TREE_CODE(term) == TREE_LIST; term = TREE_CHAIN(term)) {
    *end = NEW(sink_term);
    **end = {TREE_VALUE(term), TREE_PURPOSE(term), (bool)OMP_CLAUSE_DOACROSS_SINK_NEGATIVE(term),
             NULL};
    end = &(*end)->next;
  }
}

// ---- Keywords ----

// `auto` leaves the choice to us.
static schedule_kind read_schedule(tree node) {
  switch (OMP_CLAUSE_SCHEDULE_KIND(node) & OMP_CLAUSE_SCHEDULE_MASK) {
  case OMP_CLAUSE_SCHEDULE_DYNAMIC: return DYNAMIC_SCHEDULE;
  case OMP_CLAUSE_SCHEDULE_GUIDED: return GUIDED_SCHEDULE;
  case OMP_CLAUSE_SCHEDULE_RUNTIME: return RUNTIME_SCHEDULE;
  default: return STATIC_SCHEDULE;
  }
}

static dependence_type read_dependence(omp_clause_depend_kind kind) {
  switch (kind) {
  case OMP_CLAUSE_DEPEND_IN: return DEPEND_IN;
  case OMP_CLAUSE_DEPEND_MUTEXINOUTSET: return DEPEND_MUTEXINOUTSET;
  case OMP_CLAUSE_DEPEND_INOUTSET: return DEPEND_INOUTSET;
  case OMP_CLAUSE_DEPEND_DEPOBJ: return DEPEND_DEPOBJ;
  default: return DEPEND_INOUT;
  }
}

enum default_sharing read_default(omp_clause_default_kind kind) {
  switch (kind) {
  case OMP_CLAUSE_DEFAULT_SHARED: return DEFAULT_SHARED;
  case OMP_CLAUSE_DEFAULT_NONE: return DEFAULT_NONE;
  case OMP_CLAUSE_DEFAULT_PRIVATE: return DEFAULT_PRIVATE;
  case OMP_CLAUSE_DEFAULT_FIRSTPRIVATE: return DEFAULT_FIRSTPRIVATE;
  case OMP_CLAUSE_DEFAULT_PRESENT: return DEFAULT_PRESENT;
  default: return DEFAULT_UNSPECIFIED;
  }
}

default_map read_defaultmap(omp_clause_defaultmap_kind behaviour) {
  switch (behaviour) {
  case OMP_CLAUSE_DEFAULTMAP_ALLOC: return DEFAULTMAP_ALLOC;
  case OMP_CLAUSE_DEFAULTMAP_TO: return DEFAULTMAP_TO;
  case OMP_CLAUSE_DEFAULTMAP_FROM: return DEFAULTMAP_FROM;
  case OMP_CLAUSE_DEFAULTMAP_TOFROM: return DEFAULTMAP_TOFROM;
  case OMP_CLAUSE_DEFAULTMAP_FIRSTPRIVATE: return DEFAULTMAP_FIRSTPRIVATE;
  case OMP_CLAUSE_DEFAULTMAP_NONE: return DEFAULTMAP_NONE;
  default:
    return behaviour == OMP_CLAUSE_DEFAULTMAP_PRESENT ? DEFAULTMAP_PRESENT : DEFAULTMAP_DEFAULT;
  }
}

static variable_category read_category(tree node) {
  switch (OMP_CLAUSE_DEFAULTMAP_CATEGORY(node)) {
  case OMP_CLAUSE_DEFAULTMAP_CATEGORY_SCALAR: return CATEGORY_SCALAR;
  case OMP_CLAUSE_DEFAULTMAP_CATEGORY_AGGREGATE: return CATEGORY_AGGREGATE;
  case OMP_CLAUSE_DEFAULTMAP_CATEGORY_ALLOCATABLE: return CATEGORY_ALLOCATABLE;
  case OMP_CLAUSE_DEFAULTMAP_CATEGORY_POINTER: return CATEGORY_POINTER;
  default: return CATEGORY_ALL;
  }
}

static enum binding read_binding(omp_clause_bind_kind kind) {
  return kind == OMP_CLAUSE_BIND_TEAMS      ? BIND_TEAMS
         : kind == OMP_CLAUSE_BIND_PARALLEL ? BIND_PARALLEL
                                            : BIND_THREAD;
}

static enum device_type read_device_type(omp_clause_device_type_kind kind) {
  return kind == OMP_CLAUSE_DEVICE_TYPE_HOST     ? HOST_ONLY
         : kind == OMP_CLAUSE_DEVICE_TYPE_NOHOST ? NOT_HOST
                                                 : ANY_DEVICE;
}

// `cancel` has no tree code of its own.
static enum directive read_if_modifier(tree_code code) {
  return code == VOID_CST ? DIR_CANCEL : directive_of_code(code);
}

// Sets the member of the clause's union that its kind has.
static void read_particulars(clause *c, tree node) {
  switch (c->kind) {
  case CLAUSE_IF: c->applies_to = read_if_modifier(OMP_CLAUSE_IF_MODIFIER(node)); break;
  case CLAUSE_SCHEDULE: c->schedule = read_schedule(node); break;
  case CLAUSE_BIND: c->binding = read_binding(OMP_CLAUSE_BIND_KIND(node)); break;
  case CLAUSE_DEVICE_TYPE:
    c->device_type = read_device_type(OMP_CLAUSE_DEVICE_TYPE_KIND(node));
    break;
  case CLAUSE_DEFAULT: c->default_sharing = read_default(OMP_CLAUSE_DEFAULT_KIND(node)); break;
  case CLAUSE_PROC_BIND: c->proc_bind = OMP_CLAUSE_PROC_BIND_KIND(node); break;
  case CLAUSE_MAP: c->map_kind = OMP_CLAUSE_MAP_KIND(node); break;
  case CLAUSE_DEPEND: c->dependence = read_dependence(OMP_CLAUSE_DEPEND_KIND(node)); break;
  case CLAUSE_REDUCTION:
  case CLAUSE_IN_REDUCTION:
  case CLAUSE_TASK_REDUCTION: read_operator(c, node); break;
  case CLAUSE_LASTPRIVATE: c->step_past_end = OMP_CLAUSE_LASTPRIVATE_STMT(node); break;
  case CLAUSE_LINEAR: c->step_past_end = OMP_CLAUSE_LINEAR_STMT(node); break;
  case CLAUSE_DEFAULTMAP:
    c->defaultmap = {read_defaultmap(OMP_CLAUSE_DEFAULTMAP_BEHAVIOR(node)), read_category(node)};
    break;
  case CLAUSE_DOACROSS: read_doacross(c, node); break;
  default: break;
  }
}

// ---- Modifiers ----

static unsigned modifier_if(bool is_given, enum modifier modifier) {
  return is_given ? modifier : 0;
}

static unsigned read_modifiers(enum clause_kind kind, tree node) {
#define IF(flag, modifier) modifier_if(OMP_CLAUSE_##flag(node), MOD_##modifier)
  switch (kind) {
  case CLAUSE_PRIVATE: return IF(PRIVATE_TASKLOOP_IV, FOR_ITERATOR);
  case CLAUSE_FIRSTPRIVATE: return IF(FIRSTPRIVATE_IMPLICIT, IMPLICIT);
  case CLAUSE_LASTPRIVATE:
    return IF(LASTPRIVATE_CONDITIONAL, CONDITIONAL) | IF(LASTPRIVATE_LOOP_IV, FOR_ITERATOR);
  case CLAUSE_LINEAR: return IF(LINEAR_NO_COPYIN, NO_COPY_IN) | IF(LINEAR_NO_COPYOUT, NO_COPY_OUT);
  case CLAUSE_REDUCTION:
    return IF(REDUCTION_INSCAN, INSCAN) | IF(REDUCTION_TASK, TASK) |
           IF(REDUCTION_OMP_ORIG_REF, USES_ORIGINAL);
  case CLAUSE_IN_REDUCTION:
  case CLAUSE_TASK_REDUCTION: return IF(REDUCTION_OMP_ORIG_REF, USES_ORIGINAL);
  case CLAUSE_MAP:
    return IF(MAP_RUNTIME_IMPLICIT_P, IMPLICIT) | IF(MAP_GIMPLE_ONLY, ONLY_FOR_HOOKS) |
           IF(MAP_MAYBE_ZERO_LENGTH_ARRAY_SECTION, MAY_BE_EMPTY);
  case CLAUSE_TO:
  case CLAUSE_FROM: return IF(MOTION_PRESENT, PRESENT);
  case CLAUSE_INIT: return IF(INIT_TARGET, TARGET) | IF(INIT_TARGETSYNC, TARGETSYNC);
  case CLAUSE_DEVICE: return IF(DEVICE_ANCESTOR, ANCESTOR);
  case CLAUSE_GRAINSIZE: return IF(GRAINSIZE_STRICT, STRICT);
  case CLAUSE_NUM_TASKS: return IF(NUM_TASKS_STRICT, STRICT);
  case CLAUSE_ORDER: return IF(ORDER_UNCONSTRAINED, UNCONSTRAINED);
  case CLAUSE_SCHEDULE:
    return modifier_if(OMP_CLAUSE_SCHEDULE_KIND(node) & OMP_CLAUSE_SCHEDULE_MONOTONIC,
                       MOD_MONOTONIC) |
           modifier_if(OMP_CLAUSE_SCHEDULE_KIND(node) & OMP_CLAUSE_SCHEDULE_NONMONOTONIC,
                       MOD_NONMONOTONIC);
  // A GCC that knows both spellings gives both the newer rules.
  case CLAUSE_DOACROSS:
    return modifier_if(OMP_CLAUSE_CODE(node) == OMP_CLAUSE_DEPEND, MOD_AS_DEPEND);
  default: return 0;
  }
#undef IF
}

// ---- The list ----

clause *read_clause(tree node) {
  enum clause_kind kind;
  if (!find_kind(node, &kind)) {
    if (OMP_CLAUSE_CODE(node) != OMP_CLAUSE__MAPPER_BINDING_) // That one is for hooks.c.
      sorry_at(OMP_CLAUSE_LOCATION(node), "omp-lite does not lower the %qs clause yet",
               omp_clause_code_name[OMP_CLAUSE_CODE(node)]);
    return NULL;
  }
  clause *c = new_clause(kind, OMP_CLAUSE_LOCATION(node));
  c->node = node;
  c->modifiers = read_modifiers(kind, node);
  read_operands(c, node);
  read_particulars(c, node);
  if (c->item)
    read_iterators(c, node);
  return c->item && error_operand_p(c->item) ? NULL : c;
}

clause *read_clauses(tree nodes) {
  clause *first = NULL, **end = &first;
  for (tree node = nodes; node; node = OMP_CLAUSE_CHAIN(node))
    if ((*end = read_clause(node)))
      end = &(*end)->next;
  return replace_clause_markers(first);
}
