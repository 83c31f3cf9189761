// SPDX-License-Identifier: GPL-3.0-or-later
// What is known of each directive. It holds no trees, so it outlives the functions.
#ifndef OMP_LITE_EXPLAIN_RECORD_H
#define OMP_LITE_EXPLAIN_RECORD_H

// What a leaf of a combined directive does with a variable because another leaf has a clause.
struct propagation {
  const char *leaf, *sharing, *clause;
};

struct variable_record {
  const char *name;
  const char *kind; // What sort of variable it is, where that is not plain.
  location_t declared;
  const char *sharing;
  const char *detail; // The operator of a reduction, or the kind of a map.
  const char *origin; // "written", "predetermined", "implicit" or "propagated"
  const char *reason;
  vec<propagation> propagations;
  bool is_reference; // So that to pass it by value is to pass the object's address.
  construct_id passed_to;
  enum passed passed;
  const char *constant;
};

enum remark_kind { SCHEDULE, OPTIMISED_AWAY, MISSED };

struct remark {
  enum remark_kind kind;
  const char *text;
};

// A directive as the user wrote it: all the leaves of a combined one share a record.
struct directive_record {
  const char *name, *function;
  location_t location;
  bool has_data; // It decides the sharing of variables, so is of interest even with none.
  unsigned number;
  directive_record *outer;
  vec<variable_record> variables;
  hash_map<nofree_string_hash, unsigned> *by_name; // Those that are not inner.
  vec<remark> remarks;
};

// sharing.c
void describe_variables(const region *first, directive_record *record);
// variables.c
variable_record *add_record(directive_record *record, tree decl, const char *name, bool is_inner);
variable_record *find_record(const directive_record *record, const char *name);
void describe_unlisted(tree stmt, directive_record *record);

// notes.c, json.c
void print_notes(const vec<directive_record *> &records);
void write_json(FILE *stream, const vec<directive_record *> &records);

#endif
