// Eigen's dense product, whose threads share packed blocks, and its sparse products.
// { dg-additional-options "-isystem /usr/include/eigen3" }
#include "compare.h"

#include <Eigen/Core>
#include <Eigen/SparseCore>

using Dense = Eigen::MatrixXd;

static Dense filled(long rows, long columns) {
  Dense matrix(rows, columns);
  for (long i = 0; i < matrix.size(); i++)
    matrix(i) = noise(i + rows);
  return matrix;
}

static Dense plain_product(const Dense &a, const Dense &b) {
  Dense product = Dense::Zero(a.rows(), b.cols());
  for (long j = 0; j < b.cols(); j++)
    for (long k = 0; k < a.cols(); k++)
      for (long i = 0; i < a.rows(); i++)
        product(i, j) += a(i, k) * b(k, j);
  return product;
}

int main() {
  Dense a = filled(301, 257), b = filled(257, 199);
  require(same_in_parallel("dense", [&] { return Dense(a * b); }) == plain_product(a, b), "dense",
          "wrong product");

  Dense full = filled(900, 700);
  for (long i = 0; i < full.size(); i++)
    full(i) = full(i) > 35 ? full(i) : 0;
  Eigen::SparseMatrix<double, Eigen::RowMajor> sparse = full.sparseView();
  for (long columns : {1, 9}) {
    Dense x = filled(700, columns);
    require(same_in_parallel("sparse", [&] { return Dense(sparse * x); }) == plain_product(full, x),
            "sparse", "wrong product");
  }
}
