template <typename T> struct Series {
  T terms[8], offset, total;

  void add(T &extra, T scale) {
#pragma omp parallel for firstprivate(offset) reduction(+ : extra)
    for (T term : terms)
      extra += term + offset + total;
    [&, scale] {
#pragma omp parallel
      extra = scale;
    }();
  }
};

template struct Series<int>;
template struct Series<float>;
