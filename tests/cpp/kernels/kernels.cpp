#include <array>
#include <catch2/catch_test_macros.hpp>
#include <cmath>

#include "kernels/constants.hpp"

using namespace kernreg;

TEST_CASE("every kernel has mass 1 and the moments of its order") {
  for (const Kernel& kernel : namedKernels()) {
    CAPTURE(kernel.name);
    CHECK(std::abs(moment(kernel, 0) - 1) < 1e-13);
    for (int j = 2; j < kernel.order(); j += 2) CHECK(std::abs(moment(kernel, j)) < 1e-13);
    CHECK(std::abs(moment(kernel, kernel.order())) > 1e-3);
  }
}

TEST_CASE("constants match their closed forms") {
  CHECK(std::abs(moment(kernelNamed("tricube"), 2) - 35.0 / 243) < 1e-14);
  CHECK(std::abs(roughness(kernelNamed("tricube")) - 175.0 / 247) < 1e-14);
  CHECK(std::abs(roughness(kernelNamed("gaussian")) - 0.5 / std::sqrt(M_PI)) < 1e-14);
  CHECK(std::abs(roughness(kernelNamed("cosine")) - M_PI * M_PI / 16) < 1e-14);
  CHECK(std::abs(efficiency(kernelNamed("uniform")) - 0.9295) < 5e-5);
}

TEST_CASE("a kernel's expansion on a cell reproduces it, and its square's the square") {
  for (const Kernel& kernel : namedKernels()) {
    for (const int power : {1, 2}) {
      for (const double a : {-0.7, 0.2, 0.85}) {
        constexpr double s = 0.15;
        std::array<double, 20> coefficients{};
        const int terms = (power == 1 ? kernel : kernel.squared()).expand(a, s, coefficients);
        for (const double t : {-0.99, 0.3, 0.99}) {
          double sum = 0;
          for (int k = terms - 1; k >= 0; --k) sum = sum * t + coefficients[k];
          CAPTURE(kernel.name, power, a, t);
          CHECK(std::abs(sum - integerPower(kernel(a + s * t), power)) < 1e-13);
        }
      }
    }
  }
}
