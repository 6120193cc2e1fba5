#include "multivariate/bandwidth/rule_of_thumb.hpp"

#include <algorithm>
#include <cmath>

#include "kernels/constants.hpp"
#include "multivariate/data/spread.hpp"

namespace kernreg::multivariate {

double levelUnit(const Sample& sample, int j) {
  return sample.maxDistance[j] == 1 ? 1 : levelSpacing(sample.data.x.column(j));
}

double widthPerGaussian(const Kernel& kernel) {
  return kernel.isCompact() ? canonicalBandwidth(kernel) / canonicalBandwidth(kernelNamed("gaussian")) : 1;
}

double referenceBandwidth(double spread, double count, int dimension) {
  return 1.06 * spread * std::pow(count, -1.0 / (dimension + 4));
}

Window ruleOfThumb(const Sample& sample, const Kernel& kernel, int dimension) {
  const double count = std::max(sample.count(), 1.0);
  Window window{&kernel, false, std::vector<double>(sample.columns())};
  for (int j = 0; j < sample.columns(); ++j) {
    if (j < sample.continuous) {
      window.inverseBandwidth[j] =
          1 / (widthPerGaussian(kernel) *
               referenceBandwidth(robustSpread(sample.data.x.column(j), sample.counts()), count, dimension));
    } else {
      window.inverseBandwidth[j] =
          inverseOfLambda(std::pow(count, -2.0 / (dimension + 4))) / levelUnit(sample, j);
    }
  }
  return window;
}

}  // namespace kernreg::multivariate
