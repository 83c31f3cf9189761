// What cannot go to a device.
// { dg-do compile }
extern struct incomplete opaque;

void variables(int n) {
  _Atomic int counter = 0;
  struct {
    int count, cells[n];
  } sized;
  void *address;
#pragma omp target // { dg-error "'_Atomic' variable 'counter' cannot be copied to a device" }
  counter++;
#pragma omp target map(sized.count) // { dg-error "a member of 'sized' cannot be mapped by itself" }
  sized.count++;
#pragma omp target // { dg-note "enclosing 'target'" }
  address = &opaque; // { dg-error "'opaque' is used in a target region, but its type cannot be" }
}
