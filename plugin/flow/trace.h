// SPDX-License-Identifier: GPL-3.0-or-later
// What the parts of the walk over GENERIC share.
#ifndef OMP_LITE_FLOW_TRACE_H
#define OMP_LITE_FLOW_TRACE_H

struct tracer {
  region *in;
  block *current;
  location_t location;
  unsigned *death; // Of the innermost scope's variables.
};

extern tracer here;

// trace.c: statements and control flow.
value *trace(tree t);
void trace_statement(tree t);
block *new_block(void);
void start_block(block *b);
void add_way(block *to);
step *add_step(enum step_kind kind, tree expr);
step *add_event(tree expr, unsigned effects);

// trace-access.c: reads, writes and calls.
step *add_access(enum step_kind kind, cell *c, tree expr);
void note_write(step *write, tree stored, value *result);
value *trace_read(tree reference);
value *trace_address(tree reference, enum step_kind kind);
value *trace_assignment(tree target, tree stored, value *result);
value *trace_call(tree call, bool is_result_used);

// trace-construct.c
value *trace_construct(region *r);
void forget_constructs(void);

#endif
