// The two things that Eigen runs in parallel: a dense product, and a sparse solver's products.
#include "inputs.h"

#include <Eigen/Core>
#include <Eigen/IterativeLinearSolvers>
#include <cstdio>

static void multiply_dense(int size) {
  Eigen::MatrixXd a(size, size), b(size, size);
  for (long i = 0; i < a.size(); i++) {
    a(i) = noise(2 * i);
    b(i) = noise(2 * i + 1);
  }
  Eigen::MatrixXd product = a * b;
  std::printf("product %.15e\n", product.norm());
}

static void solve_sparse(int side) {
  using Matrix = Eigen::SparseMatrix<double, Eigen::RowMajor>;
  int rows = side * side * side, columns[7];
  double values[7];
  Matrix matrix(rows, rows);
  Eigen::VectorXd load(rows);
  matrix.reserve(Eigen::VectorXi::Constant(rows, 7));
  for (int row = 0; row < rows; row++) {
    int count = laplacian_row(side, row, columns, values);
    for (int i = 0; i < count; i++)
      matrix.insert(row, columns[i]) = values[i];
    load(row) = 1 + noise(row);
  }
  matrix.makeCompressed();

  Eigen::ConjugateGradient<Matrix, Eigen::Lower | Eigen::Upper> solver(matrix);
  solver.setTolerance(1e-8);
  Eigen::VectorXd solution = solver.solve(load);
  std::printf("solution %.15e after %ld\n", solution.norm(), solver.iterations());
}

int main() {
  multiply_dense(1300);
  solve_sparse(60);
}
