// Malformed `dispatch` and `interop`.
// { dg-do compile }
// { dg-require-gcc-before 15 }
#include <omp.h>

int variant(int n, int *p);
#pragma omp declare variant(variant) match(construct = {parallel}) \
    adjust_args(need_device_ptr : p) // { dg-error "needs the 'dispatch' construct selector" }
#pragma omp declare variant(variant) match(construct = {parallel, dispatch}) \
    adjust_args(need_device_ptr : q) // { dg-error "the name or number of a parameter" }
int other(int n, int *p);

int adjusted(int n, int *p);
#pragma omp declare variant(adjusted) match(construct = {dispatch}) adjust_args(need_device_ptr : n)
int base(int n, int *p); // { dg-error "expected a pointer as parameter 1" }

int dispatch(int n, int *p) {
#pragma omp dispatch
  n++; // { dg-error "expected a call, or the assignment of one" }
#pragma omp dispatch
  n = base(n, p) + 1; // { dg-error "expected a call.* before '\\+'" }
#pragma omp dispatch
  n += base(n, p); // { dg-error "expected a call.* before '\\+='" }
#pragma omp dispatch
  { base(n, p); } // { dg-error "expected a call" }
#pragma omp dispatch novariants // { dg-error "expected '\\('" }
  base(n, p);
#pragma omp dispatch device(0) device(1) // { dg-error "only one 'device'" }
  base(n, p);
#pragma omp dispatch device(p) // { dg-error "expected an integer in 'device'" }
  base(n, p);
#pragma omp dispatch is_device_ptr(n) // { dg-error "expected a pointer" }
  base(n, p);
#pragma omp dispatch is_device_ptr(p[0]) // { dg-error "expected ',' or '\\)'" }
  base(n, p);
#pragma omp dispatch
  return base(n, p); // { dg-error "expected a call.* before 'return'" }
}

void interop(omp_interop_t a, const omp_interop_t b, int n) {
#pragma omp interop nowait // { dg-error "expected an 'init', 'use' or 'destroy' clause" }
#pragma omp interop init(a) // { dg-error "expected 'target' or 'targetsync'" }
#pragma omp interop init(prefer_type("cuda") : a) // { dg-error "expected 'target' or 'targetsync'" }
#pragma omp interop init(target, target : a) // { dg-error "only one 'target'" }
#pragma omp interop init(device : a) // { dg-error "or 'prefer_type" }
#pragma omp interop init(target : a) depend(in : n) // { dg-error "with 'targetsync'" }
#pragma omp interop use(n) // { dg-error "of type 'omp_interop_t', not 'int'" }
#pragma omp interop destroy(b) // { dg-error "not 'const'" }
#pragma omp interop use(a) destroy(a) // { dg-error "more than one action" }
#pragma omp interop use(b)
}
