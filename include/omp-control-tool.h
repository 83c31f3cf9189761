/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* omp_control_tool, for omp.h and omp-tools.h, which are the headers to include. */
#ifndef OMP_LITE_OMP_CONTROL_TOOL_H
#define OMP_LITE_OMP_CONTROL_TOOL_H

/* LLVM's omp.h has these, and defines this macro. */
#ifndef __OMP_H
typedef enum omp_control_tool_result_t {
  omp_control_tool_notool = -2,
  omp_control_tool_nocallback = -1,
  omp_control_tool_success = 0,
  omp_control_tool_ignored = 1
} omp_control_tool_result_t;

typedef enum omp_control_tool_t {
  omp_control_tool_start = 1,
  omp_control_tool_pause = 2,
  omp_control_tool_flush = 3,
  omp_control_tool_end = 4
} omp_control_tool_t;

#ifdef __cplusplus
extern "C" {
#endif
int omp_control_tool(int /* command */, int /* modifier */, void *);
#ifdef __cplusplus
}
#endif
#endif

#endif
