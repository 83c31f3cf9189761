// SPDX-License-Identifier: GPL-3.0-or-later
// Reaches gfortran's lines through the position of its scanner, which f951 exports.
#include "gcc/bridge.h"

#include "toplev.h"
#include "gcc/gfortran-lines.h"

struct scanner_position {
  unsigned *character;
  source_line *line;
};
enum source_form { FORM_FREE, FORM_FIXED };

// Weak, for the plugin to load in the other front ends.
extern __attribute__((weak, visibility("default"))) scanner_position gfc_current_locus;
extern __attribute__((weak, visibility("default"))) source_form gfc_current_form;

bool is_fixed_form(void) {
  return gfc_current_form == FORM_FIXED;
}

bool compiles_conditional_lines(void) {
  return flag_openmp || BUILDING_GCC_MAJOR < 14;
}

bool compiles_debug_lines(void) {
  bool is_code = false;
  for (unsigned i = 0; i < save_decoded_options_count; i++) {
    size_t option = save_decoded_options[i].opt_index;
    if (option == OPT_fd_lines_as_code || option == OPT_fd_lines_as_comments)
      is_code = option == OPT_fd_lines_as_code;
  }
  return is_code;
}

bool accepts_block_constructs(void) {
  for (unsigned i = 0; i < save_decoded_options_count; i++) {
    size_t option = save_decoded_options[i].opt_index;
    if (option == OPT_std_f95 || option == OPT_std_f2003)
      return false;
  }
  return true;
}

source_line *first_source_line(void) {
  gcc_assert(!gfc_current_locus.line ||
             gfc_current_locus.character == gfc_current_locus.line->text);
  return gfc_current_locus.line;
}

source_line *insert_source_line(source_line *previous, const source_line *model,
                                const vec<unsigned> &text) {
  source_line *line = XCNEWVAR(source_line, sizeof *line + text.length() * sizeof(unsigned));
  line->location = model->location;
  line->file = model->file;
  for (unsigned i = 0; i < text.length(); i++)
    line->text[i] = text[i];
  source_line **link = previous ? &previous->next : &gfc_current_locus.line;
  line->next = *link;
  *link = line;
  gfc_current_locus.character = gfc_current_locus.line->text;
  return line;
}

location_t location_in_line(const source_line *line, unsigned column) {
  return linemap_position_for_loc_and_offset(line_table, line->location, column + 1);
}
