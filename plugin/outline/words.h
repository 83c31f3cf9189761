// SPDX-License-Identifier: GPL-3.0-or-later
// The addresses that a target region is given. The runtime has translated them, so they may have
// other values than the host's. But separate objects have separate storage on a device too.
#ifndef OMP_LITE_OUTLINE_WORDS_H
#define OMP_LITE_OUTLINE_WORDS_H

struct mapped_word {
  tree closure;
  unsigned index; // In the map arrays.
  tree on_host;   // What the launch has stored there.
};

// These go through the statements of order.h.
void find_mapped_words(void);
void forget_mapped_words(void);
const mapped_word *word_loaded_by(gimple *stmt);

#endif
