// SPDX-License-Identifier: GPL-3.0-or-later
// Keeps what the stages say about each construct, and has it printed when the file is finished.
#include "gcc/bridge.h"

#include "tree-pretty-print.h"

#include "ir/region.h"
#include "options/options.h"
#include "explain/explain.h"
#include "explain/record.h"
#include "ir/source.h"

struct capture_record {
  construct_id construct;
  const char *name;
};

static hash_map<int_hash<unsigned, 0, UINT_MAX>, capture_record> *fields; // By DECL_UID.
static bool is_explaining;
static const char *json_file;
static vec<directive_record *> records;
static vec<directive_record *> records_by_leaf;        // By construct_id, less one.
static hash_map<const region *, construct_id> *leaves; // Of the current function.

construct_id construct_of(const region *r) {
  construct_id *id = leaves && r ? leaves->get(r) : NULL;
  return id ? *id : 0;
}

static directive_record *record_of(construct_id construct) {
  return construct ? records_by_leaf[construct - 1] : NULL;
}

static void add_remark(construct_id construct, enum remark_kind kind, const char *format,
                       va_list arguments) {
  if (!construct)
    return;
  const char *text = xvasprintf(format, arguments);
  for (const remark &earlier : record_of(construct)->remarks)
    if (earlier.kind == kind && strcmp(earlier.text, text) == 0)
      return;
  record_of(construct)->remarks.safe_push({kind, text});
}

#define DEFINE_REMARK(function, kind)                                                              \
  void function(construct_id construct, const char *format, ...) {                                 \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    add_remark(construct, kind, format, arguments);                                                \
    va_end(arguments);                                                                             \
  }

DEFINE_REMARK(explain_schedule, SCHEDULE)
DEFINE_REMARK(explain_optimised, OPTIMISED_AWAY)
DEFINE_REMARK(explain_missed, MISSED)

// Lowering takes the first value of a private copy in a temporary that is named after it.
static variable_record *record_of_first_value(const directive_record *record, tree decl) {
  const char *name = DECL_NAME(decl) ? IDENTIFIER_POINTER(DECL_NAME(decl)) : "";
  variable_record *v = find_record(record, xstrndup(name, strcspn(name, ".")));
  return v && (startswith(v->sharing, "firstprivate") || !strcmp(v->sharing, "linear")) ? v : NULL;
}

static variable_record *record_of_capture(construct_id construct, tree decl) {
  if (!construct)
    return NULL;
  const char *name = user_name(decl);
  return name ? find_record(record_of(construct), name)
              : record_of_first_value(record_of(construct), decl);
}

void explain_field(construct_id construct, tree decl, tree field) {
  if (const variable_record *v = record_of_capture(construct, decl))
    fields->put(DECL_UID(field), {construct, v->name});
}

void explain_constant(tree field, tree constant, bool in_clone) {
  const capture_record *capture = fields ? fields->get(DECL_UID(field)) : NULL;
  if (!capture)
    return;
  variable_record *v = find_record(record_of(capture->construct), capture->name);
  // An address says little, unless it is how Fortran passes a number.
  tree object = TREE_CODE(constant) == ADDR_EXPR ? TREE_OPERAND(constant, 0) : constant;
  if (TREE_CODE(object) == CONST_DECL ||
      (v->is_reference && VAR_P(object) && TREE_READONLY(object)))
    constant = DECL_INITIAL(object) ?: constant;
  else if (object != constant && (v->passed != PASSED_BY_VALUE && v->passed != PASSED_AS_RESTRICT))
    return;
  const char *text = print_generic_expr_to_str(constant);
  if (in_clone) {
    explain_optimised(capture->construct, "a version of its own for '%s' = %s", v->name, text);
  } else {
    v->passed = PASSED_AS_CONSTANT;
    v->constant = text;
  }
}

void explain_passing(construct_id construct, tree decl, enum passed how) {
  variable_record *v = record_of_capture(construct, decl);
  // Of a combined directive's closures, the innermost is the one that runs the body.
  if (!v || construct < v->passed_to)
    return;
  bool is_address = v->is_reference && POINTER_TYPE_P(TREE_TYPE(decl));
  v->passed_to = construct;
  v->passed = is_address && how == PASSED_BY_VALUE ? PASSED_BY_ADDRESS : how;
}

static directive_record *new_record(const region *r) {
  directive_record *record = *records.safe_push(XCNEW(directive_record));
  record->name = directive_name(r);
  record->function = xstrdup(lang_hooks.decl_printable_name(current_function_decl, 1));
  record->location =
      linemap_resolve_location(line_table, directive_location(r), LRK_MACRO_EXPANSION_POINT, NULL);
  record->number = records.length();
  record->outer = record_of(construct_of(r->outer));
  for (const region *leaf = r; leaf; leaf = next_leaf(leaf)) {
    record->has_data |= has_trait(leaf, HAS_DEFAULT | NEW_TEAM);
    records_by_leaf.safe_push(record);
    leaves->put(leaf, records_by_leaf.length());
  }
  describe_variables(r, record);
  return record;
}

static tree record_directive(tree *slot, int *, void *) {
  const region *r = region_of(*slot);
  if (!r || construct_of(r))
    return NULL_TREE;
  describe_unlisted(*slot, new_record(r));
  return NULL_TREE;
}

void explain_function(void) {
  if (!is_explaining)
    return;
  delete leaves;
  leaves = new hash_map<const region *, construct_id>;
  walk_tree_without_duplicates(&DECL_SAVED_TREE(current_function_decl), record_directive, NULL);
}

static int compare_records(const void *first, const void *second) {
  const directive_record *a = *(directive_record *const *)first;
  const directive_record *b = *(directive_record *const *)second;
  if (a->location != b->location)
    return a->location < b->location ? -1 : 1;
  int by_name = strcmp(a->function, b->function);
  return by_name ? by_name : (int)a->number - (int)b->number;
}

// In the order of the source, and numbered from 1. Those left out get the number 0.
static void choose_records(vec<directive_record *> *chosen) {
  records.qsort(compare_records);
  for (directive_record *record : records) {
    bool is_wanted = (record->has_data || record->variables.length() || record->remarks.length()) &&
                     (warn_system_headers || !in_system_header_at(record->location));
    if (is_wanted)
      chosen->safe_push(record);
    record->number = is_wanted ? chosen->length() : 0;
  }
}

static void save_json(const vec<directive_record *> &chosen) {
  bool is_standard = strcmp(json_file, "-") == 0;
  FILE *stream = is_standard ? stdout : fopen(json_file, "w");
  if (stream)
    write_json(stream, chosen);
  if (!stream || (is_standard ? fflush(stream) : fclose(stream)) != 0)
    error_at(UNKNOWN_LOCATION, "omp-lite cannot write %qs: %m", json_file);
}

static void finish(void *, void *) {
  auto_vec<directive_record *> chosen;
  choose_records(&chosen);
  if (has_option(OPTION_EXPLAIN))
    print_notes(chosen);
  if (json_file)
    save_json(chosen);
}

// A run that only preprocesses does not get here.
static void start(void *, void *) {
  is_explaining = true;
  fields = new hash_map<int_hash<unsigned, 0, UINT_MAX>, capture_record>;
  if (has_option(OPTION_EXPLAIN_JSON)) {
    const char *named = option_value(OPTION_EXPLAIN_JSON);
    json_file = named ? named : phrase("%s.omp.json", aux_base_name);
  }
  if (flag_syntax_only)
    warning_at(UNKNOWN_LOCATION, 0,
               "omp-lite has nothing to explain with %<-fsyntax-only%>; use %<-S -o /dev/null%>");
  if (json_file && !strcmp(json_file, "-") && asm_file_name && !strcmp(asm_file_name, "-"))
    fatal_error(UNKNOWN_LOCATION, "the assembly code goes to standard output, as with %<-pipe%>, "
                                  "so omp-lite needs a file for its JSON");
}

void start_explaining(const char *plugin_name) {
  if (!has_option(OPTION_EXPLAIN) && !has_option(OPTION_EXPLAIN_JSON))
    return;
  register_callback(plugin_name, PLUGIN_START_UNIT, start, NULL);
  register_callback(plugin_name, PLUGIN_FINISH_UNIT, finish, NULL);
}
