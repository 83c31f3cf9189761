// SPDX-License-Identifier: GPL-3.0-or-later
// The source as gfortran holds it between loading and parsing: a list of lines, in which macros and
// `include` are expanded, tabs and line ends are settled, and what is too long is cut off.
#ifndef OMP_LITE_GFORTRAN_LINES_H
#define OMP_LITE_GFORTRAN_LINES_H

// What gfortran's parser knows.
enum {
  GFORTRAN_PARSES_51 = BUILDING_GCC_MAJOR >= 12, // `nothing`, and BLOCK as a structured block.
  GFORTRAN_PARSES_52 = BUILDING_GCC_MAJOR >= 13, // `assume`, `requires` and the newer spellings.
  GFORTRAN_PARSES_PRESENT = BUILDING_GCC_MAJOR >= 14,
  GFORTRAN_PARSES_IMPERFECT = BUILDING_GCC_MAJOR >= 14, // And any statements around a `scan`.
  GFORTRAN_PARSES_INDIRECT = BUILDING_GCC_MAJOR >= 14,
  GFORTRAN_PARSES_ALLOCATE = BUILDING_GCC_MAJOR >= 14, // And `allocators`.
  GFORTRAN_PARSES_DISPATCH = BUILDING_GCC_MAJOR >= 15, // And `interop`.
  GFORTRAN_PARSES_TILE = BUILDING_GCC_MAJOR >= 15,     // And `unroll`.
  GFORTRAN_PARSES_METADIRECTIVE = BUILDING_GCC_MAJOR >= 15,
  GFORTRAN_PARSES_SELF_MAPS = BUILDING_GCC_MAJOR >= 15,
  GFORTRAN_MAPS_COMPONENTS = BUILDING_GCC_MAJOR >= 15, // The allocatable ones, with their object.
  GFORTRAN_RELEASE = BUILDING_GCC_MAJOR,
};

// gfortran's gfc_linebuf.
struct source_line {
  location_t location;
  struct gfc_file *file;
  source_line *next;
  int is_truncated;
  bool is_known_to_debugger;
  unsigned text[1]; // To a 0.
};

bool is_fixed_form(void);
// Whether a line that starts with `!$` is code.
bool compiles_conditional_lines(void);
// Whether one that starts with `D` is, in fixed form.
bool compiles_debug_lines(void);
// They are an error under the standards before Fortran 2008.
bool accepts_block_constructs(void);
// Null for an empty file.
source_line *first_source_line(void);
// The new line has the file and number of `model`. With no `previous` it is the first.
source_line *insert_source_line(source_line *previous, const source_line *model,
                                const vec<unsigned> &text);
// Columns count from 0.
location_t location_in_line(const source_line *line, unsigned column);

// gfortran-modules.c
// False only if the module's file has been found, and lacks the name.
bool module_may_have(const char *module, const char *name);
// Of an external procedure without BIND.
const char *external_symbol(const char *name);

// gfortran-refusals.c. Lets `is_device_ptr` take any variable, and perhaps `map` those that have
// allocatable components.
void take_back_refusals(bool can_map_deeply);

#endif
