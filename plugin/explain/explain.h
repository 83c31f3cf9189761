// SPDX-License-Identifier: GPL-3.0-or-later
// -fplugin-arg-omp-explain. It notes the sharing and the plan of each directive, and prints them
// with the other stages' remarks when the file has been compiled. Without the option it does
// nothing.
#ifndef OMP_LITE_EXPLAIN_EXPLAIN_H
#define OMP_LITE_EXPLAIN_EXPLAIN_H

void start_explaining(const char *plugin_name);
// Once the function has been checked, while its directives are still as they were written.
void explain_sharing(void);
void explain_plans(void);

#endif
