// See main.c.
#include <numeric>
#include <vector>

enum { N = 100 };

// planted whole_vector right 200 wrong stops
extern "C" double whole_vector(int wrong) {
  std::vector<double> v(N, 1);
  if (wrong) {
    // report: the target region used the pointer 'v\..*_M_start', but what it points to is not
#pragma omp target map(v)
    for (int i = 0; i < N; i++)
      v[i] = 2;
  } else {
    double *elements = v.data();
#pragma omp target map(elements [0:N])
    for (int i = 0; i < N; i++)
      elements[i] = 2;
  }
  return std::accumulate(v.begin(), v.end(), 0.0);
}

// planted reference_mapped_to right 3 wrong 1
extern "C" double reference_mapped_to(int wrong) {
  double values[N] = {1};
  double(&alias)[N] = values;
  if (wrong) {
    // report: the target region's results in 'alias' were never copied back
#pragma omp target map(to : alias)
    alias[0] = 3;
  } else {
#pragma omp target map(alias)
    alias[0] = 3;
  }
  return values[0];
}

// planted alloc_for_from right 3 wrong 1
extern "C" double alloc_for_from(int wrong) {
  double values[N] = {1};
  if (wrong) {
    // report: the target region's results in 'values' were never copied back
#pragma omp target map(alloc : values)
    values[0] = 3;
  } else {
#pragma omp target map(from : values)
    values[0] = 3;
  }
  return values[0];
}

struct field {
  double *cells = new double[N]();
  bool unmaps;

  explicit field(bool unmaps) : unmaps(unmaps) {}

  ~field() {
    double *p = cells;
#pragma omp target exit data map(release : p [0:N]) if (unmaps)
    delete[] cells;
  }

  void map();
};

// planted destructor_forgets right 0 wrong 0
void field::map() {
  double *values = cells;
  // report: 'values' is still mapped at exit \(800 bytes\)
#pragma omp target enter data map(to : values [0:N])
}

extern "C" double destructor_forgets(int wrong) {
  static field lasting(!wrong);
  lasting.map();
  return 0;
}

struct node {
  double value;
  node *next;
};

// planted list_in_array right 3 wrong stops
extern "C" double list_in_array(int wrong) {
  node *nodes = new node[3]{{1, nullptr}, {2, new node{3, nullptr}}, {3, nullptr}};
  double found;
  // report: the target region used the pointer 'nodes.next' \(1 element in\), but
#pragma omp target map(to : nodes [0:3]) map(from : found)
  found = wrong ? nodes[1].next->value : nodes[2].value;
  return found;
}

struct shape {
  virtual double area() const;
  double side = 3;
};

double shape::area() const {
  return side * side;
}

#if __GNUC__ >= 12
// planted virtual_call right 9 wrong stops since 12
extern "C" double virtual_call(int wrong) {
  shape *volatile hidden = new shape;
  shape *s = hidden;
  double area;
  // report: the target region used the pointer 's._vptr.shape', but
#pragma omp target map(to : s [0:1]) map(from : area)
  area = wrong ? s->area() : s->shape::area();
  return area;
}
#endif

template <class T> static T sum_on_device(const T *values, int mapped) {
  T sum = 0;
  // planted short_in_template right 100 wrong stops
  // report: the target region used byte 200, past the end of 'values' \(200 bytes
#pragma omp target map(to : values [0:mapped]) map(sum)
  for (int i = 0; i < N; i++)
    sum += values[i];
  return sum;
}

extern "C" double short_in_template(int wrong) {
  return sum_on_device(std::vector<float>(N, 1).data(), wrong ? N / 2 : N);
}
