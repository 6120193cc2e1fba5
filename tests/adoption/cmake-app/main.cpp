#include <cstdio>
#include <kernreg/kernreg.hpp>
#include <vector>

int main() {
  std::vector<double> x(100);
  std::vector<double> y(100);
  for (int i = 0; i < 100; ++i) {
    x[i] = i;
    y[i] = 3 + 2 * i;
  }
  const kernreg::Curve curve = kernreg::smooth({x, y});
  std::printf("%.6f", curve.y.back());
}
