// Where a class's mapper is visible but cannot be applied, the object is not mapped without it.
// { dg-do compile }
struct list {
  int length, *items;
#pragma omp declare mapper(list l) map(l, l.items[:l.length])
};

struct derived : list {
  void send(list &other);
};

void derived::send(list &other) {
#pragma omp target enter data map(to : other) // { dg-message "sorry.*only its own members" }
}
