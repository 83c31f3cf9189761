// Factors a symmetric positive definite matrix as L Lᵀ, tile by tile. Each operation on a tile is
// a task, and dependences alone order them.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <vector>

namespace {

constexpr int WIDTH = 48, TILES = 48, ORDER = WIDTH * TILES;

struct Tile {
  double at[WIDTH][WIDTH];
};

// Holds the tiles on and below the diagonal.
class Matrix {
public:
  Tile &tile(int i, int j) {
    return tiles[i * (i + 1) / 2 + j];
  }
  double &operator()(int i, int j) {
    return tile(i / WIDTH, j / WIDTH).at[i % WIDTH][j % WIDTH];
  }

private:
  std::vector<Tile> tiles = std::vector<Tile>(TILES * (TILES + 1) / 2);
};

// Solves for row I of A, as far as column END, against the factored diagonal tile L.
void solve_row(const Tile &l, Tile &a, int i, int end) {
  for (int j = 0; j < end; j++) {
    double rest = a.at[i][j];
    for (int k = 0; k < j; k++)
      rest -= a.at[i][k] * l.at[j][k];
    a.at[i][j] = rest / l.at[j][j];
  }
}

void factor(Tile &a) {
  for (int i = 0; i < WIDTH; i++) {
    solve_row(a, a, i, i);
    for (int k = 0; k < i; k++)
      a.at[i][i] -= a.at[i][k] * a.at[i][k];
    a.at[i][i] = std::sqrt(a.at[i][i]);
  }
}

void solve(const Tile &l, Tile &a) {
  for (int i = 0; i < WIDTH; i++)
    solve_row(l, a, i, WIDTH);
}

// C -= A Bᵀ
void update(const Tile &a, const Tile &b, Tile &c) {
  Tile transposed;
  for (int j = 0; j < WIDTH; j++)
    for (int k = 0; k < WIDTH; k++)
      transposed.at[k][j] = b.at[j][k];
  for (int i = 0; i < WIDTH; i++) {
    double sums[WIDTH] = {};
    for (int k = 0; k < WIDTH; k++)
      for (int j = 0; j < WIDTH; j++)
        sums[j] += a.at[i][k] * transposed.at[k][j];
    for (int j = 0; j < WIDTH; j++)
      c.at[i][j] -= sums[j];
  }
}

void cholesky(Matrix &a) {
#pragma omp parallel
#pragma omp single
  for (int k = 0; k < TILES; k++) {
    Tile *diagonal = &a.tile(k, k);
#pragma omp task depend(inout : diagonal[0])
    factor(*diagonal);
    for (int i = k + 1; i < TILES; i++) {
      Tile *below = &a.tile(i, k);
#pragma omp task depend(in : diagonal[0]) depend(inout : below[0])
      solve(*diagonal, *below);
    }
    for (int i = k + 1; i < TILES; i++)
      for (int j = k + 1; j <= i; j++) {
        Tile *left = &a.tile(i, k), *right = &a.tile(j, k), *target = &a.tile(i, j);
#pragma omp task depend(in : left[0], right[0]) depend(inout : target[0])
        update(*left, *right, *target);
      }
  }
}

double entry(int i, int j) {
  return i == j ? 20 : 1.0 / (1 + std::abs(i - j));
}

// The largest element of (A - L Lᵀ) times a vector of ones.
double error_of(Matrix &l) {
  std::vector<double> column_sums(ORDER);
  for (int i = 0; i < ORDER; i++)
    for (int j = 0; j <= i; j++)
      column_sums[j] += l(i, j);
  double worst = 0;
#pragma omp parallel for schedule(guided) reduction(max : worst)
  for (int i = 0; i < ORDER; i++) {
    double difference = 0;
    for (int j = 0; j < ORDER; j++)
      difference += entry(i, j) - (j <= i ? l(i, j) * column_sums[j] : 0);
    worst = std::max(worst, std::isnan(difference) ? HUGE_VAL : std::abs(difference));
  }
  return worst;
}

} // namespace

int main() {
  Matrix a;
#pragma omp parallel for schedule(dynamic, 16)
  for (int i = 0; i < ORDER; i++)
    for (int j = 0; j <= i; j++)
      a(i, j) = entry(i, j);
  cholesky(a);
  double error = error_of(a);
  std::printf("order %d, error %.1e\n", ORDER, error);
  return error > 1e-9;
}
