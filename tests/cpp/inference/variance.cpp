#include <catch2/catch_test_macros.hpp>
#include <cmath>

#include "inference/standard_error.hpp"
#include "numerics/random.hpp"

using namespace kernreg;

TEST_CASE("A fit's variance is the sum of its squared weights, in gaps and beyond the ends too") {
  Random random(2);
  Column x(1500);
  Buffer<Mass> masses(x.size());
  for (std::size_t i = 0; i < x.size(); ++i) {
    x[i] = (i + random.uniform()) / 2000 + (i > 700 ? 0.25 : 0);
    masses[i] = Mass(0.5 + random.uniform(), 0);
  }
  const Tree tree(x, std::move(masses));
  const Tree variances = tree.scaled([&](std::size_t i) { return 0.1 + x[i]; });
  Column centres(600);
  for (std::size_t i = 0; i < centres.size(); ++i) centres[i] = i / 500.0 - 0.1;

  for (const char* name : {"gaussian", "tricube", "uniform"}) {
    for (const auto [degree, derivative] : {std::array{0, 0}, {1, 0}, {2, 1}, {4, 0}}) {
      const LocalSmoother smoother{kernelNamed(name), degree, derivative};
      const double h = smoother.kernel.isCompact() ? 0.2 : 0.04;
      Column errors(centres.size());
      forEachFitAndError(
          tree, variances, smoother, {centres, {&h, 1}}, [&](std::size_t k, const LocalFit& fit, double se) {
            const Column weights =
                unitWeights(fit, smoother.kernel, fit.equivalentKernel(smoother.derivative), x);
            double plain = 0;
            for (std::size_t i = 0; i < x.size(); ++i)
              plain += square(weights[i]) * variances.masses()[i].weight();
            errors[k] = std::abs(square(se) / plain - 1);
          });
      CAPTURE(name, degree);
      // An extent is NaN if any value is.
      CHECK(extentOf(errors).max < 1e-4);
    }
  }
}
