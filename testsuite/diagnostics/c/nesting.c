// Constructs that would hang, or have no meaning, where they stand.
// { dg-do compile }
// { dg-additional-options "-Wno-unknown-pragmas" { target gcc<12 } }
void work(void);

void in_worksharing(void) {
#pragma omp for // { dg-note "enclosing 'for'" }
  for (int i = 0; i < 8; i++) {
#pragma omp barrier // { dg-error "'barrier' cannot be closely nested inside 'for'" }
#pragma omp single // { dg-error "'single' cannot be closely nested inside 'for'" }
    work();
#pragma omp taskgroup
#pragma omp masked // { dg-error "'masked' cannot be closely nested inside 'for'" }
    work();
  }
}

void in_task(void) {
#pragma omp task // { dg-note "enclosing 'task'" }
  {
#pragma omp scope // { dg-error "'scope' cannot be closely nested inside 'task'" }
    work();
#pragma omp master // { dg-error "'master' cannot be closely nested inside 'task'" }
    work();
  }
}

void in_critical(void) {
#pragma omp critical(log) // { dg-note "enclosing 'critical'" }
  {
#pragma omp for // { dg-error "'for' cannot be closely nested inside 'critical'" }
    for (int i = 0; i < 8; i++)
      work();
#pragma omp sections // { dg-error "'sections' cannot be closely nested inside 'critical'" }
    { work(); }
#pragma omp parallel
#pragma omp critical(log) // { dg-error "would deadlock inside another of the same name" }
    work();
  }
}

void in_simd(void) {
#pragma omp simd // { dg-note "enclosing 'simd'" }
  for (int i = 0; i < 8; i++) {
#pragma omp parallel // { dg-error "'parallel' cannot be nested inside 'simd'" }
    work();
#pragma omp taskwait // { dg-error "'taskwait' cannot be nested inside 'simd'" }
#pragma omp for // { dg-error "'for' cannot be nested inside 'simd'" }
    for (int j = 0; j < 8; j++)
      work();
#pragma omp taskloop // { dg-error "'taskloop' cannot be nested inside 'simd'" }
    for (int j = 0; j < 8; j++)
      work();
  }
}

void in_concurrent_loops(int *count) {
#pragma omp for order(concurrent) // { dg-note "enclosing 'for'" }
  for (int i = 0; i < 8; i++) {
#pragma omp critical // { dg-error "'critical' cannot be used in a loop whose iterations may run" }
    work();
  }
#pragma omp simd order(concurrent)
  for (int i = 0; i < 8; i++) {
#pragma omp atomic // OpenMP 6.0 allows it.
    ++*count;
  }
}

void teams_and_distribute(void) {
#pragma omp teams // { dg-note "enclosing 'teams'" }
#pragma omp single // { dg-error "'single' cannot be directly inside 'teams'" }
  work();
#pragma omp parallel // { dg-note "enclosing 'parallel'" }
  {
#pragma omp teams // { dg-error "'teams' must be directly inside a target construct, or outside" }
    work();
#pragma omp distribute // { dg-error "'distribute' must be directly inside a teams" }
    for (int i = 0; i < 8; i++)
      work();
  }
#pragma omp target // { dg-error "'target' with 'teams' inside cannot hold other directives" }
  {
#pragma omp teams
    work();
#pragma omp parallel
    work();
  }
}

void binding(void) {
#pragma omp loop // { dg-error "outside any other needs a 'bind' clause" }
  for (int i = 0; i < 8; i++)
    work();
#pragma omp simd // { dg-note "enclosing 'simd'" }
  for (int i = 0; i < 8; i++)
#pragma omp loop bind(parallel) // { dg-error "'bind.parallel.' cannot be used inside a 'simd'" }
    for (int j = 0; j < 8; j++)
      work();
#pragma omp parallel // { dg-note "enclosing 'parallel'" }
#pragma omp loop bind(teams) // { dg-error "'bind.teams.' must be directly inside a 'teams'" }
  for (int i = 0; i < 8; i++)
    work();
}
