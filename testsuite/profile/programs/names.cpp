namespace solver {
template <typename T> struct Grid {
  T sum = 0;
  __attribute__((noinline)) void relax(int n) {
#pragma omp parallel for reduction(+ : sum)
    for (int i = 0; i < n; i++)
      sum += i;
  }
};
} // namespace solver

int main(int argc, char **) {
  solver::Grid<double>().relax(argc);
  solver::Grid<float>().relax(argc);
}
