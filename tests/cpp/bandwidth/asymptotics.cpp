#include "bandwidth/asymptotics.hpp"

#include <catch2/catch_test_macros.hpp>
#include <cmath>

using namespace kernreg;

TEST_CASE("One-sided cross-validation has Hart and Yi's rescaling constants") {
  const std::pair<const char*, double> constants[] = {{"epanechnikov", 0.5371336}, {"cosine", 0.5420168},
                                                      {"tricube", 0.5494571},      {"biweight", 0.5573012},
                                                      {"triweight", 0.5694076},    {"triangular", 0.5492803},
                                                      {"gaussian", 0.6168471},     {"uniform", 0.5}};
  for (const auto& [name, expected] : constants) {
    const auto best = [&](bool oneSided) {
      return EquivalentKernel(kernelNamed(name), 1, 0, oneSided).optimalBandwidth(1, 1);
    };
    CHECK(std::abs(best(false) / best(true) - expected) < 1e-7);
  }
}

TEST_CASE("The rule of thumb has Fan and Gijbels's constants") {
  struct Case {
    int derivative;
    int degree;
    double gaussian;
    double epanechnikov;
  };
  for (const Case& each :
       {Case{0, 1, 0.7764, 1.7188}, {0, 3, 1.1602, 3.2431}, {1, 2, 0.8844, 2.2746}, {2, 3, 1.0063, 2.8925}}) {
    const auto constant = [&](const char* name) {
      return EquivalentKernel(kernelNamed(name), each.degree, each.derivative).optimalBandwidth(1, 1);
    };
    CHECK(std::abs(constant("gaussian") - each.gaussian) < 1e-4);
    CHECK(std::abs(constant("epanechnikov") - each.epanechnikov) < 1e-4);
  }
}

TEST_CASE("A local cubic is the kernel of order 4") {
  const EquivalentKernel cubic(kernelNamed("gaussian"), 3, 0);
  const EquivalentKernel fourth(kernelNamed("gaussian4"), 1, 0);
  CHECK(cubic.order() == 4);
  CHECK(fourth.order() == 4);
  CHECK(std::abs(cubic.roughness() - fourth.roughness()) < 1e-12);
}
