// An asm goto is a jump like any other.
// { dg-do compile }
void work(void);
void out_by_asm_goto(void) {
#pragma omp single // { dg-note "enclosing 'single'" }
  __asm__ goto("" : : : : done); // { dg-error "jump out of the body of a 'single'" }
done:
  work();
}
