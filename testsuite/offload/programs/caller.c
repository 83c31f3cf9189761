// See kernel.c.
int sum_to(int n);

int main(void) {
  return sum_to(100) != 5050 + 100;
}
