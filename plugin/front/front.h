// SPDX-License-Identifier: GPL-3.0-or-later
// Gets the directives that this GCC lacks past its C and C++ parsers, in two halves.
//
// Between the preprocessor and the parser, each is rewritten as a directive that the parser knows,
// its carrier, in which markers (marker.h) hold the operands as ordinary expressions. Before a
// function is analysed, the carriers are read back as the trees that a newer GCC would have built.
// The halves share nothing but the program, so templates and precompiled headers need no care.
#ifndef OMP_LITE_FRONT_H
#define OMP_LITE_FRONT_H

// Both do nothing for Fortran.
void extend_parser(const char *plugin);
void read_carriers(tree *body);

#endif
