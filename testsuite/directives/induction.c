// The induction clause on each construct, and declare induction.
// { dg-additional-options "-Wall -Wextra" }
#include "../lowering/check.h"

enum { N = 19 };

typedef struct {
  int x, y;
} point;

// clang-format off
#pragma omp declare induction(walk : (point, int), (point, long)) inductor((omp_var.x += omp_step, omp_var.y -= omp_step)) collector(omp_step * omp_idx)
#pragma omp declare_induction(walk : unsigned) collector(omp_idx % 2 ? omp_step : 0) inductor(omp_var ^= omp_step)

#define CHECK_LOOP(...)                                                                            \
  do {                                                                                             \
    int sum = 5, sums[N];                                                                          \
    double power = 3, powers[N];                                                                   \
    OMP(__VA_ARGS__ induction(step(opaque(2)), + : sum) induction(relaxed, step(0.5), * : power))  \
    for (int i = 2 * N; i > 0; i -= 2) {                                                           \
      sums[N - i / 2] = sum;                                                                       \
      powers[N - i / 2] = power;                                                                   \
      sum += 2;                                                                                    \
      power *= 0.5;                                                                                \
    }                                                                                              \
    CHECK_EACH(i, N, sums[i] == 5 + 2 * i && powers[i] * (1 << i) == 3);                           \
    CHECK(sum == 5 + 2 * N && power * (1 << N) == 3);                                              \
  } while (0)

static void constructs(void) {
  CHECK_LOOP(simd);
  CHECK_LOOP(parallel for num_threads(3) default(none) shared(sums, powers));
  CHECK_LOOP(parallel for num_threads(3) schedule(static, 1));
  CHECK_LOOP(parallel for num_threads(4) schedule(dynamic, 2));
  CHECK_LOOP(parallel for simd num_threads(4) schedule(guided));
  CHECK_LOOP(taskloop grainsize(3) shared(sums, powers));
  CHECK_LOOP(parallel masked taskloop simd num_tasks(4));
  CHECK_LOOP(teams distribute num_teams(3) dist_schedule(static, 2));
  CHECK_LOOP(target teams distribute parallel for num_teams(2));
}

// The thread with the last iteration is there first.
static void worksharing(void) {
  int cells[N], *at = cells, value = 1;
#pragma omp parallel num_threads(3)
  {
    if (me() < 2)
      linger();
#pragma omp for induction(step(1), + : at, value)
    for (int i = 0; i < N; i++)
      *at++ = value++;
  }
  CHECK_EACH(i, N, cells[i] == 1 + i);
  CHECK(at == cells + N && value == N + 1);
}

// What the body does to the variable makes no difference.
static void strict_in_nest(void) {
  long power = 1, seen[3][4];
#pragma omp parallel for num_threads(2) collapse(2) induction(strict, step(3), * : power)
  for (int i = 0; i < 3; i++) {
    for (int j = 0; j < 4; j++) {
      seen[i][j] = power;
      power = -1;
      if (j == 3)
        continue;
    }
  }
  CHECK(seen[0][0] == 1 && seen[0][3] == 27 && seen[2][3] == 177147 && power == 531441);
#pragma omp parallel for induction(strict, step(3), * : power)
  for (int i = 0; i < opaque(0); i++)
    power = 0;
  CHECK(power == 531441);
}

static void declared(void) {
  point p = {0, 100}, path[N];
  unsigned flip = 1, flips[N];
  short shifted = 1;
#pragma omp declare induction(shift : (short, int)) inductor(omp_var = (short)(omp_var << omp_step)) collector(omp_step * (int)omp_idx)
#pragma omp parallel for num_threads(3) induction(step(4), walk : p) induction(strict, step(6U), walk : flip)
  for (int i = 0; i < N; i++) {
    path[i] = p;
    flips[i] = flip;
    p.x += 4;
    p.y -= 4;
  }
  CHECK_EACH(i, N, path[i].x == 4 * i && path[i].y == 100 - 4 * i && flips[i] == (i % 2 ? 7 : 1));
  CHECK(p.x == 4 * N && flip == 7);
#pragma omp simd induction(strict, step(2), shift : shifted)
  for (int i = 0; i < 5; i++)
    CHECK(shifted == 1 << 2 * i);
  CHECK(shifted == 1024);
}

#ifdef __cplusplus
namespace shapes {
// It has no default constructor.
struct angle {
  int degrees;
  explicit angle(int start) : degrees(start) {}
  angle turned(int by) const { return angle((degrees + by) % 360); }
};
#pragma omp declare induction(turn : (angle, int)) inductor(omp_var = omp_var.turned(omp_step)) collector(omp_step * (int)omp_idx)
} // namespace shapes

template <typename T> struct counter {
  T member;
#pragma omp declare induction(down : T) inductor(omp_var -= omp_step) collector(omp_step * (T)omp_idx)

  void run(shapes::angle &a) {
#pragma omp parallel for num_threads(3) induction(strict, step(T(1)), down : member) induction(step(90), turn : a)
    for (int i = 0; i < N; i++) {
      CHECK(member == 50 - i && a.degrees == (10 + 90 * i) % 360);
      a = a.turned(90);
    }
  }
};

static void classes(void) {
  shapes::angle a(10);
  counter<long> c = {50};
  c.run(a);
  CHECK(c.member == 50 - N && a.degrees == 280);
}
#endif

// The built-in operators stay for the other types.
#pragma omp declare induction(+ : (point, int)) inductor(omp_var.x += omp_step) collector(omp_step * (int)omp_idx)
#pragma omp declare induction(* : (point, int), (point, long)) inductor(omp_var.y += omp_step) collector(omp_step * (int)omp_idx)

static void beside_built_in(void) {
  point p = {0, 0}, q = {0, 0};
  long sum = 0;
  double power = 1;
#pragma omp parallel for num_threads(3) induction(step(2), + : p, sum) induction(step(2), * : q, power)
  for (int i = 0; i < 9; i++) {
    CHECK(p.x == 2 * i && sum == 2 * i && q.y == 2 * i && power == 1 << i);
    p.x += 2, sum += 2, q.y += 2, power *= 2;
  }
}
// clang-format on

int main(void) {
  beside_built_in();
  constructs();
  worksharing();
  strict_in_nest();
  declared();
#ifdef __cplusplus
  classes();
#endif
}
