#include "kernreg/kernels/constants.hpp"

#include <array>
#include <cmath>

namespace kernreg {

double integrate(FunctionRef<double(double)> f, double from, double to) {
  // The positive nodes of the 8-point Gauss–Legendre rule.
  constexpr std::array nodes{0.18343464249564980, 0.52553240991632899, 0.79666647741362674,
                             0.96028985649753623};
  constexpr std::array weights{0.36268378337836198, 0.31370664587788729, 0.22238103445337447,
                               0.10122853629037626};
  constexpr int panels = 16;

  const double halfWidth = (to - from) / (2 * panels);
  double sum = 0;
  for (int panel = 0; panel < panels; ++panel) {
    const double centre = from + (2 * panel + 1) * halfWidth;
    for (std::size_t k = 0; k < nodes.size(); ++k) {
      sum += weights[k] * (f(centre - halfWidth * nodes[k]) + f(centre + halfWidth * nodes[k]));
    }
  }
  return sum * halfWidth;
}

double integrationLimit(const Kernel& kernel) {
  return kernel.isCompact() ? 1 : 10.5 / std::sqrt(kernel.outerPower);
}

double halfMoment(const Kernel& kernel, int j) {
  return integrate([&](double u) { return integerPower(u, j) * kernel(u); }, 0, integrationLimit(kernel));
}

double moment(const Kernel& kernel, int j) {
  return j % 2 == 1 ? 0 : 2 * halfMoment(kernel, j);
}

double roughness(const Kernel& kernel) {
  return moment(kernel.squared(), 0);
}

double efficiency(const Kernel& kernel) {
  const int order = kernel.order();
  const auto cost = [order](const Kernel& k) {
    return roughness(k) * std::exp(std::log(std::abs(moment(k, order))) / order);
  };
  constexpr std::array best{"epanechnikov", "epanechnikov4", "epanechnikov6"};
  return cost(kernelNamed(best[order / 2 - 1])) / cost(kernel);
}

}  // namespace kernreg
