// Poisson's equation by ViennaCL's conjugate gradients, plain and with a preconditioner.
#include "inputs.h"

#include <cstdio>
#include <vector>
#include <viennacl/compressed_matrix.hpp>
#include <viennacl/linalg/cg.hpp>
#include <viennacl/linalg/jacobi_precond.hpp>
#include <viennacl/linalg/norm_2.hpp>
#include <viennacl/vector.hpp>

using Matrix = viennacl::compressed_matrix<double>;
using Vector = viennacl::vector<double>;

static void set_laplacian(Matrix &matrix, int side) {
  int rows = side * side * side;
  std::vector<int> starts(rows + 1), columns(7 * rows);
  std::vector<double> values(7 * rows);
  for (int row = 0; row < rows; row++) {
    int start = starts[row];
    starts[row + 1] = start + laplacian_row(side, row, &columns[start], &values[start]);
  }
  matrix.set(starts.data(), columns.data(), values.data(), rows, rows, starts[rows]);
}

static void print(const char *name, const Vector &solution) {
  std::printf("%s %.15e\n", name, static_cast<double>(viennacl::linalg::norm_2(solution)));
}

int main() {
  Matrix matrix;
  set_laplacian(matrix, 56);
  std::vector<double> host_load(matrix.size1());
  for (size_t row = 0; row < host_load.size(); row++)
    host_load[row] = 1 + noise(row);
  Vector load(host_load.size());
  viennacl::copy(host_load, load);

  viennacl::linalg::cg_tag method(1e-8, 1000);
  print("plain", viennacl::linalg::solve(matrix, load, method));
  viennacl::linalg::jacobi_precond<Matrix> jacobi(matrix, viennacl::linalg::jacobi_tag());
  print("jacobi", viennacl::linalg::solve(matrix, load, method, jacobi));
}
