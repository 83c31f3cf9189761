// A threadprivate variable has no meaning where code is not tied to one host thread.
// { dg-do compile }
int own;
#pragma omp threadprivate(own)

void misuses(void) {
#pragma omp target // { dg-note "enclosing 'target'" }
  {
    own++; // { dg-error "'own' cannot be used in a target region" }
    own++; // { dg-bogus "own" }
  }
#pragma omp task untied // { dg-note "enclosing 'task'" }
  own++; // { dg-error "'own' cannot be used in an untied task" }
#pragma omp for order(concurrent) // { dg-note "enclosing 'for'" }
  for (int i = 0; i < 8; i++)
    own++; // { dg-error "'own' cannot be used in a loop whose iterations may run concurrently" }
#pragma omp loop bind(thread) // { dg-note "enclosing 'loop'" }
  for (int i = 0; i < 8; i++)
    own++; // { dg-error "'own' cannot be used in a loop whose iterations may run concurrently" }
#pragma omp for // { dg-error "'own' cannot be an iteration variable" }
  for (own = 0; own < 8; own++)
    ;
}
