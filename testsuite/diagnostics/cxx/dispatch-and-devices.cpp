// The rules on dispatch and metadirective, and the device clauses that omp-lite refuses.
// { dg-do compile }
// { dg-require-gcc 16 }
#include <omp.h>

void variant(omp_interop_t); // { dg-note "variant is declared here" }
#pragma omp declare variant(variant) match(construct = {dispatch}) append_args(interop(target))
void base();

struct shape {
  virtual int sides();
};

void calls(shape square, omp_interop_t first, omp_interop_t second) {
#pragma omp dispatch device(0) interop(first, second) // { dg-error "more objects than the 1 that" }
  base();
#pragma omp dispatch
  square.sides(); // { dg-error "needs a direct call, but .* is virtual" }
}

void chosen_directives(bool wait) {
#pragma omp task // { dg-note "enclosing 'task'" }
  {
#pragma omp metadirective when(user = {condition(wait)} : barrier) // { dg-error "'barrier' cannot be" }
    base();
  }
}

void devices() {
#pragma omp target device_type(nohost) // { dg-message "sorry, .* runs target regions on the host" }
  base();
}
