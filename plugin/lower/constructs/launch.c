// SPDX-License-Identifier: GPL-3.0-or-later
// How many teams and threads a device is to start for a target region. It must know before the
// region runs, so the clauses of a `teams` inside are also evaluated on the host, if they can be.
#include "gcc/bridge.h"

#include "lower/constructs/constructs.h"
#include "offload/offload.h"
#include "gpu_image.h"

enum { UNKNOWN_TO_HOST = -1 };

static tree from_teams(const region *target, enum clause_kind kind) {
  tree operand = clause_value(teams_in(target), kind);
  if (!operand)
    return ssize_int(0); // The device's settings decide.
  return target->plan->sizes_launch && host_can_evaluate(target, operand)
             ? fold_convert(ssizetype, operand)
             : ssize_int(UNKNOWN_TO_HOST);
}

static tree thread_limit(const region *r) {
  tree own = clause_value(r, CLAUSE_THREAD_LIMIT);
  return own           ? fold_convert(ssizetype, own)
         : teams_in(r) ? from_teams(r, CLAUSE_THREAD_LIMIT)
                       : ssize_int(0);
}

static void add_hint(vec<tree> *words, unsigned name, tree value) {
  if (!value)
    return;
  words->safe_push(size_int(GOMP_TARGET_ARG_SUBSEQUENT_PARAM | name));
  words->safe_push(fold_convert(ssizetype, value));
}

tree launch_hints(const region *r) {
  auto_vec<tree> words;
  add_hint(&words, GOMP_TARGET_ARG_NUM_TEAMS,
           teams_in(r) ? from_teams(r, CLAUSE_NUM_TEAMS) : ssize_int(1));
  add_hint(&words, GOMP_TARGET_ARG_THREAD_LIMIT, thread_limit(r));
  if (const kernel_plan *kernel = r->plan->kernel) {
    add_hint(&words, GPU_HINT_TRIPS, kernel->trips);
    add_hint(&words, GPU_HINT_NUM_THREADS, kernel->threads);
  }
  words.safe_push(size_zero_node);
  tree hints = array_temporary(ptr_type_node, words.length(), "hints");
  for (unsigned i = 0; i < words.length(); i++)
    emit_assign(element(hints, i), words[i]);
  return address_of(hints);
}

void keep_device_query(tree call) {
  static const struct {
    const char *name;
    runtime_function function;
  } queries[] = {{"omp_is_initial_device", RT_omp_is_initial_device},
                 {"omp_get_initial_device", RT_omp_get_initial_device},
                 {"omp_get_num_devices", RT_omp_get_num_devices}};
  tree callee = get_callee_fndecl(call);
  const char *name = callee && DECL_NAME(callee) ? IDENTIFIER_POINTER(DECL_NAME(callee)) : "";
  if (startswith(name, "omp_target_") || strcmp(name, "omp_get_num_devices") == 0)
    request_image();
  if (!callee || !fndecl_built_in_p(callee, BUILT_IN_NORMAL) || !asks_runtime_about_devices())
    return;
  for (const auto &query : queries)
    if (id_equal(DECL_ASSEMBLER_NAME(callee), query.name))
      CALL_EXPR_FN(call) = CALL_EXPR_FN(runtime_call(query.function));
}
