#include <cstdio>

#include "smoother/smoother.hpp"

int main() {
  kernreg::Column x(100);
  kernreg::Column y(100);
  for (int i = 0; i < 100; ++i) {
    x[i] = i;
    y[i] = 3 + 2 * i;
  }
  const kernreg::Curve curve = kernreg::smooth({std::move(x), std::move(y)});
  std::printf("%.6f", curve.y.back());
}
