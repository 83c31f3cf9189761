// SPDX-License-Identifier: GPL-3.0-or-later
// Declares the runtime's entry points, on first use, from their prototypes in abi.def.
#include "gcc/bridge.h"

#include "emit/emit.h"

static const struct {
  const char *name, *result, *parameters;
} prototypes[] = {
#define ABI(version, result, name, parameters) {#name, #result, #parameters},
#include "emit/calls.def"
#undef ABI
};

enum { SIMD_MARKER = RT_COUNT, CRITICAL_LOCKS, KEPT_COUNT };
static tree kept[KEPT_COUNT];

void keep_declarations(void) {
  keep_trees(kept, KEPT_COUNT);
}

// The type of the C declaration in text[0..length). All pointers are alike to GIMPLE.
static tree declared_type(const char *text, size_t length) {
  const struct {
    const char *prefix;
    tree type;
  } types[] = {
      {"void", void_type_node},
      {"bool", build_nonstandard_integer_type(CHAR_TYPE_SIZE, true)},
      {"int", integer_type_node},
      {"long", long_integer_type_node},
      {"unsigned long long", long_long_unsigned_type_node},
      {"unsigned long", long_unsigned_type_node},
      {"unsigned", unsigned_type_node},
      {"size_t", size_type_node},
      {"uintptr_t", pointer_sized_int_node},
  };
  if (memchr(text, '*', length))
    return ptr_type_node;
  for (const auto &row : types)
    if (startswith(text, row.prefix))
      return row.type;
  gcc_unreachable();
}

static size_t parameter_length(const char *text) {
  size_t length = 0;
  for (int depth = 0; depth > 0 || !strchr(",)", text[length]); length++)
    depth += (text[length] == '(') - (text[length] == ')');
  return length;
}

static tree function_type(const char *result, const char *parameters) {
  tree result_type = declared_type(result, strlen(result));
  auto_vec<tree, 12> types;
  for (const char *text = parameters; *text != ')'; text += parameter_length(text)) {
    text += strspn(text, "(, ");
    if (startswith(text, "..."))
      return build_varargs_function_type_array(result_type, types.length(), types.address());
    tree type = declared_type(text, parameter_length(text));
    if (type != void_type_node)
      types.safe_push(type);
  }
  return build_function_type_array(result_type, types.length(), types.address());
}

static tree declare_function(const char *name, tree type) {
  tree decl = build_fn_decl(name, type);
  DECL_SOURCE_LOCATION(decl) = BUILTINS_LOCATION;
  SET_DECL_ASSEMBLER_NAME(decl, DECL_NAME(decl)); // Not to be mangled.
  DECL_VISIBILITY_SPECIFIED(decl) = true;         // Nor hidden by a pragma.
  // Bound at load time, so that a libgomp loaded later cannot take over some of a region's calls.
  add_attribute(decl, "noplt", NULL_TREE);
  return decl;
}

static tree runtime_declaration(int function) {
  if (!kept[function])
    kept[function] =
        declare_function(prototypes[function].name, function_type(prototypes[function].result,
                                                                  prototypes[function].parameters));
  return kept[function];
}

bool is_runtime_function(tree decl) {
  return decl && DECL_SOURCE_LOCATION(decl) == BUILTINS_LOCATION &&
         lookup_attribute("noplt", DECL_ATTRIBUTES(decl));
}

tree runtime_call_with(enum runtime_function function, const vec<tree> &arguments) {
  tree decl = runtime_declaration(function);
  tree parameter = TYPE_ARG_TYPES(TREE_TYPE(decl));
  auto_vec<tree, 12> converted;
  for (tree argument : arguments) {
    converted.safe_push(parameter ? fold_convert(TREE_VALUE(parameter), argument) : argument);
    parameter = parameter ? TREE_CHAIN(parameter) : NULL_TREE;
  }
  return build_call_expr_loc_array(input_location, decl, converted.length(), converted.address());
}

tree runtime_call(int function, ...) {
  auto_vec<tree, 12> arguments;
  va_list list;
  va_start(list, function);
  for (int n = type_num_arguments(TREE_TYPE(runtime_declaration(function))); n > 0; n--)
    arguments.safe_push(va_arg(list, tree));
  va_end(list);
  return runtime_call_with((enum runtime_function)function, arguments);
}

tree critical_lock(tree name) {
  if (tree known = purpose_member(name, kept[CRITICAL_LOCKS]))
    return TREE_VALUE(known);
  // The name is libgomp's ABI: it lets our objects and stock GCC's exclude each other.
  char *text = concat(".gomp_critical_user_", IDENTIFIER_POINTER(name), NULL);
  tree symbol = get_identifier(text);
  free(text);
  tree lock = build_decl(BUILTINS_LOCATION, VAR_DECL, symbol, ptr_type_node);
  SET_DECL_ASSEMBLER_NAME(lock, symbol);
  TREE_STATIC(lock) = TREE_PUBLIC(lock) = DECL_COMMON(lock) = TREE_ADDRESSABLE(lock) = true;
  DECL_ARTIFICIAL(lock) = DECL_IGNORED_P(lock) = true;
  varpool_node::finalize_decl(lock);
  kept[CRITICAL_LOCKS] = tree_cons(name, lock, kept[CRITICAL_LOCKS]);
  return lock;
}

tree simd_marker(void) {
  if (!kept[SIMD_MARKER])
    kept[SIMD_MARKER] = declare_function(
        "omp_lite.simd_loop", build_varargs_function_type_list(void_type_node, NULL_TREE));
  return kept[SIMD_MARKER];
}
