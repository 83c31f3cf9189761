// SPDX-License-Identifier: GPL-3.0-or-later
// Context selectors as tokens, and what can be told of them before the program is parsed.
#ifndef OMP_LITE_FRONT_SELECTOR_H
#define OMP_LITE_FRONT_SELECTOR_H

#include "front/syntax.h"

// `name`, or `name([score(...):] properties)`. A part that it lacks is null.
struct trait_tokens {
  const char *set;
  span whole, score, properties;
};

enum verdict { NEVER, PERHAPS, ALWAYS };
enum selector_place {
  OUTSIDE_FUNCTIONS, // There is no construct, and the checking device counts as the host.
  IN_FUNCTION,       // The checking device still does.
  ON_ANY_DEVICE,
};

// Reports what is wrong, and returns whether all is well.
bool read_selector(span s, vec<trait_tokens> *traits);
// Whether it matches.
verdict judge_selector(const vec<trait_tokens> &traits, selector_place place);
// For ranking. Null if a score is not known yet. It does not outlast the directive.
tree selector_tree(const vec<trait_tokens> &traits);
// As it would be written.
void put_selector(writer *w, const vec<trait_tokens> &traits);
// As operands of a marker: a set, a name, a score and a property for each of the properties.
void put_selector_operands(writer *w, const vec<trait_tokens> &traits);

#endif
