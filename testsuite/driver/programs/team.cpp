// As team.c, needing the C++ library and its unwinder.
#include <iostream>
#include <string>

int main() {
  int threads = 0, sum = 0;
#pragma omp parallel reduction(+ : threads, sum)
  {
    threads++;
#pragma omp for schedule(dynamic)
    for (int i = 1; i <= 100; i++) {
      try {
        throw std::to_string(i);
      } catch (const std::string &number) {
        sum += std::stoi(number);
      }
    }
  }
  std::cout << threads << " threads, sum " << sum << '\n';
}
