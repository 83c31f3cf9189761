// Mistakes in ompx_bare, ompx_attribute and ompx_dyn_cgroup_mem.
// { dg-do compile }

void bare(int n) {
#pragma omp target teams ompx_bare num_teams(2) // { dg-error "needs both" }
  ;
#pragma omp target teams ompx_bare thread_limit(2) // { dg-error "needs both" }
  ;
#pragma omp target teams num_teams(2, 3) // { dg-error "a list only with 'ompx_bare'" }
  ;
#pragma omp teams thread_limit(2, n) // { dg-error "a list only with 'ompx_bare'" }
  ;
#pragma omp target teams ompx_bare num_teams(1, 2, 3, 4) thread_limit(1) // { dg-error "at most three" }
  ;
#pragma omp target teams ompx_bare num_teams(1, ) thread_limit(1) // { dg-error "expected an expression" }
  ;
#pragma omp target teams ompx_bare num_teams(1, 0) thread_limit(1) // { dg-error "positive integer in 'num_teams'" }
  ;
#pragma omp target teams ompx_bare num_teams(1) thread_limit(1.5) // { dg-error "an integer in 'thread_limit'" }
  ;
#pragma omp target teams ompx_bare num_teams(1) num_teams(1) thread_limit(1) // { dg-error "too many" }
  ;
#pragma omp target ompx_bare // { dg-error "only on 'target teams'" }
  ;
#pragma omp target teams distribute ompx_bare num_teams(1) thread_limit(1) // { dg-error "only on 'target teams'" }
  for (int i = 0; i < n; i++)
    ;
#pragma omp target teams ompx_bare num_teams(1) thread_limit(1) reduction(+ : n) // { dg-message "'reduction' cannot be used" }
  ;
#pragma omp target teams ompx_bare num_teams(1) thread_limit(1) // { dg-note "enclosing" }
  {
#pragma omp barrier // { dg-error "cannot be used in a kernel with ompx_bare" }
  }
}

void attributes(int n) {
#pragma omp target ompx_attribute(__attribute__((noinline))) // { dg-warning "'noinline' is ignored" }
  ;
#pragma omp target ompx_attribute(launch_bounds(1)) // { dg-error "expected '__attribute__" }
  ;
#pragma omp target ompx_attribute() // { dg-error "expected '__attribute__" }
  ;
#pragma omp target ompx_attribute([[launch_bounds(1, 2, 3)]]) // { dg-error "wrong number" }
  ;
#pragma omp target ompx_attribute([[launch_bounds]]) // { dg-error "wrong number" }
  ;
#pragma omp target ompx_attribute([[launch_bounds(n)]]) // { dg-error "expected a constant" }
  ;
#pragma omp target ompx_attribute([[launch_bounds(-1)]]) // { dg-warning "negative" }
  ;
#pragma omp target ompx_attribute([[clang::amdgpu_waves_per_eu(none)]]) // { dg-error "undeclared" }
  ;
#pragma omp parallel ompx_attribute([[launch_bounds(1)]]), num_threads(2)
  ;
}

void memory(int n) {
#pragma omp target ompx_dyn_cgroup_mem(-1) // { dg-error "negative" }
  ;
#pragma omp target ompx_dyn_cgroup_mem(n) ompx_dyn_cgroup_mem(n) // { dg-error "too many" }
  ;
#pragma omp teams ompx_dyn_cgroup_mem(n) // { dg-error "only on 'target'" }
  ;
}
