// A nested function cannot jump out of the construct that defines it, or into one.
// { dg-do compile }

void out_of(void) {
  __label__ out;
#pragma omp parallel // { dg-note "" }
  {
    void leave(void) {
      goto out; // { dg-error "jump out of the body of a 'parallel' construct" }
    }
    leave();
  }
out:;
}

void into(void) {
  __label__ in;
  void enter(void) {
    goto in; // { dg-error "jump into the body of a 'critical' construct" }
  }
  enter();
#pragma omp critical // { dg-note "" }
  {
  in:;
  }
}
