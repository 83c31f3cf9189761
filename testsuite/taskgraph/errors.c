// { dg-do compile }
void work(int);

int wrong(int n, double x) {
#pragma omp taskgraph graph_id(x) // { dg-error "expected an integer in 'graph_id'" }
  work(0);
#pragma omp taskgraph graph_id(1) graph_id(2) // { dg-error "graph_id" }
  work(0);
#pragma omp taskgraph graph_reset(1, 2) // { dg-error "expected" }
  work(0);
#pragma omp taskgraph nogroup() // { dg-error "expected an expression" }
  work(0);
#pragma omp task replayable(n) // { dg-error "expected a constant in 'replayable'" }
  work(0);
#pragma omp task firstprivate(saved : nothing) // { dg-error "undeclared" }
  work(0);                                     // { dg-prune-output "reported only once" }
#pragma omp taskgraph nogroup
  return 1; // { dg-error "" }
}
