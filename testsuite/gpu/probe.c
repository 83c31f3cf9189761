// Succeeds if a target region runs on an NVIDIA device: not on the host, nor on another device.

int yes(void) {
  return 1;
}
#pragma omp declare target to(yes)

#pragma omp declare variant(yes) match(device = {arch("nvptx")})
int is_nvidia(void) {
  return 0;
}

int main(void) {
  int found = 0;
#pragma omp target map(from : found)
  found = is_nvidia();
  return !found;
}
