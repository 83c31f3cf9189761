// An item of has_device_addr can get its storage from no other clause.
// { dg-do compile }

void twice(int *p, int x) {
#pragma omp target map(x) has_device_addr(x) // { dg-error "'x' is in 'has_device_addr', so can be" }
  x++;
#pragma omp target has_device_addr(x) private(x) // { dg-error "no other data clause" }
  x = 0;
#pragma omp target is_device_ptr(p) has_device_addr(p) // { dg-error "no other data clause" }
  *p = 0;
}
