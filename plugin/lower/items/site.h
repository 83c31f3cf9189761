// SPDX-License-Identifier: GPL-3.0-or-later
// Names and lines for the checking device and the trace, in the format of the runtime's
// device/site.h.
#ifndef OMP_LITE_LOWER_ITEMS_SITE_H
#define OMP_LITE_LOWER_ITEMS_SITE_H

struct map_list;

// Whether the front end added the clause for a pointer to the item before it.
bool continues_item(tree clause);
// The item of a map or motion clause, in the form that has the user's name for it.
tree named_item(tree clause);
// Sets the result_marks of the function's regions, before any of it is lowered.
void mark_results(tree body);
// Adds the construct's site after the `length` entries of its arrays. Returns their new length.
tree append_site(const map_list *maps, const region *r, tree length);
// Lists the file's `declare target` variables, once all of it has been read.
void list_device_variables(void *, void *);
// Stops GCC from answering a call such as omp_is_initial_device() itself.
void keep_device_query(tree *expr);

#endif
