// SPDX-License-Identifier: GPL-3.0-or-later
// Prints the construct tree, for -fplugin-arg-omp-dump. Each region has a line, and under it come
// its loops, its variables and the regions inside it.
#include "gcc/bridge.h"

#include "ir/region.h"

static void dump_expression(FILE *stream, const char *before, tree expr) {
  if (!expr)
    return;
  fputs(before, stream);
  print_generic_expr(stream, expr, TDF_SLIM);
}

// `names` has one for each bit, from the lowest.
static void dump_bits(FILE *stream, unsigned flags, std::initializer_list<const char *> names) {
  for (const char *name : names) {
    if (flags & 1)
      fprintf(stream, " %s", name);
    flags >>= 1;
  }
}

static void dump_clause(FILE *stream, const clause *c) {
  fprintf(stream, " %s", clause_name(c));
  const char *separator = "(";
  for (tree operand : {c->item, c->value, c->second}) {
    dump_expression(stream, separator, operand);
    separator = operand ? ": " : separator;
  }
  if (*separator != '(')
    fputc(')', stream);
}

static void dump_bound(FILE *stream, const loop_nest *nest, const loop_bound *bound) {
  dump_expression(stream, " ", bound->offset);
  dump_expression(stream, " + ", bound->factor);
  if (bound->factor)
    dump_expression(stream, " * ", nest->headers[bound->outer].variable);
}

static void dump_loops(FILE *stream, const loop_nest *nest, int indent) {
  for (const loop_header &header : nest->headers) {
    fprintf(stream, "%*s", indent, "");
    dump_expression(stream, "loop ", header.variable);
    fputs(" from", stream);
    dump_bound(stream, nest, &header.lower);
    fprintf(stream, " while %s", op_symbol_code(header.test));
    dump_bound(stream, nest, &header.upper);
    dump_expression(stream, header.subtracts ? " down by " : " by ", header.step);
    fputc('\n', stream);
  }
  if (nest->generated)
    fprintf(stream, "%*s%u loops to be generated\n", indent, "", nest->generated);
}

static void dump_variable(FILE *stream, const variable *v, int indent) {
  static const char *const reasons[] = {"clause", "propagated", "predetermined", "implicit",
                                        "optimised"};
  fprintf(stream, "%*s", indent, "");
  dump_expression(stream, "variable ", v->decl);
  fputc(':', stream);
  dump_bits(stream, v->sharing,
            {"shared", "private", "firstprivate", "lastprivate", "linear", "reduction", "mapped",
             "device-address", "threadprivate"});
  fprintf(stream, " (%s)%s%s\n", reasons[v->reason], v->used ? " used" : "",
          v->written ? " written" : "");
}

static void dump_region(FILE *stream, const region *r, int indent) {
  fprintf(stream, "%*s#%u %s", indent, "", r->id, spelling(r->directive));
  FOR_EACH_CLAUSE (c, r)
    dump_clause(stream, c);
  fprintf(stream, " [line %d", LOCATION_LINE(r->location));
  if (r->is_combined)
    fputs(" combined", stream);
  if (r->directive == DIR_VERSION)
    fputs(r->side == HOST_ONLY ? " host" : " device", stream);
  if (r->follows)
    fprintf(stream, " follows #%u", r->follows->id);
  if (r->ends_region)
    fputs(" ends-region", stream);
  dump_bits(stream, r->effects, {"synchronises", "flushes", "exposes-stack"});
  fputs("]\n", stream);
  if (r->loops && !r->is_combined)
    dump_loops(stream, r->loops, indent + 2);
  for (const variable *v : r->variables)
    dump_variable(stream, v, indent + 2);
  for (const region *child : r->children)
    dump_region(stream, child, indent + 2);
}

void dump_construct_tree(FILE *stream, const char *stage) {
  if (function_tree.regions.is_empty())
    return;
  fprintf(stream, ";; %s, after %s\n", lang_hooks.decl_printable_name(current_function_decl, 1),
          stage);
  for (const region *r : function_tree.regions)
    if (!r->outer)
      dump_region(stream, r, 0);
  fputc('\n', stream);
}
