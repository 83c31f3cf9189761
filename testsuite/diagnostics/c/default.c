// Under default(none) and defaultmap(none), each variable is reported once, at its first use.
// { dg-do compile }
int global;
void use(int);

void parallel(int parameter, int listed) {
  static int counter;
#pragma omp parallel default(none) shared(listed) // { dg-note "enclosing 'parallel'" }
  {
    use(parameter + listed); // { dg-error "'parameter' needs a data-sharing clause" }
    use(parameter); // { dg-bogus "parameter" }
    use(global); // { dg-error "'global' needs a data-sharing clause" }
    counter++; // { dg-error "'counter' needs a data-sharing clause" }
  }
}

void other_constructs(int x) {
#pragma omp task default(none) // { dg-note "enclosing 'task'" }
  use(x); // { dg-error "'x' needs a data-sharing clause" }
#pragma omp teams default(none) // { dg-note "enclosing 'teams'" }
  use(x); // { dg-error "'x' needs a data-sharing clause" }
#pragma omp taskloop default(none) // { dg-note "enclosing 'taskloop'" }
  for (int i = 0; i < 8; i++)
    use(x); // { dg-error "'x' needs a data-sharing clause" }
}

void used_by_inner_constructs(int chunk, int count, int copied, int deep) {
#pragma omp parallel default(none) // { dg-note "enclosing 'parallel'" }
  {
#pragma omp for schedule(static, chunk) // { dg-error "'chunk' needs a data-sharing clause" }
    for (int i = 0; i < 8; i++)
      use(i);
#pragma omp for // { dg-error "'count' needs a data-sharing clause" }
    for (int i = 0; i < count; i++)
      use(i);
#pragma omp task firstprivate(copied) // { dg-error "'copied' needs a data-sharing clause" }
    use(copied + deep); // { dg-error "'deep' needs a data-sharing clause" }
  }
}

// These defaults do not reach variables at file scope.
void privatising_defaults(int local) {
#if __GNUC__ >= 12
#pragma omp parallel default(firstprivate) // { dg-note "enclosing 'parallel'" "" { target gcc>=12 } }
  use(global + local); // { dg-error "'global' needs a data-sharing clause" "" { target gcc>=12 } }
#endif
}

void target(int scalar, int *pointer) {
#pragma omp target defaultmap(none) // { dg-note "enclosing 'target'" }
  scalar++; // { dg-error "'scalar' needs a 'map' or data-sharing clause" }
#pragma omp target defaultmap(none : pointer) // { dg-note "enclosing 'target'" }
  *pointer = scalar; // { dg-error "'pointer' needs a 'map' or data-sharing clause" }
}
