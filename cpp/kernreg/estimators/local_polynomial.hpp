#pragma once

#include <optional>

#include "kernreg/engine/fitting.hpp"
#include "kernreg/engine/sorted_sample.hpp"
#include "kernreg/estimators/estimate.hpp"
#include "kernreg/estimators/options.hpp"

namespace kernreg {

// On a grid, a Gaussian fit is not shown farther than two bandwidths from every row.
LocalModel localModel(const SmoothOptions& options, Targets::Kind kind = Targets::Kind::given);

// Collects fits into an estimate, and warns of those that lost their degree.
class FitCollector {
 public:
  FitCollector(std::size_t targets, int degree, int derivative, Response response)
      : y_(targets), degree_(degree), derivative_(derivative), response_(response) {}

  void add(std::size_t target, const LocalFit& fit) {
    add(target, response_.restore(fit.estimate(derivative_), derivative_), fit.degree);
  }
  void add(std::size_t target, double value, int degree) {
    y_[target] = value;
    lowered_ += degree >= 0 && degree < degree_ ? 1 : 0;
  }
  Estimate finish(Column bandwidths);

 private:
  Column y_;
  int degree_;
  int derivative_;
  Response response_;
  std::size_t lowered_ = 0;
};

// The local polynomial of the masses in `tree`.
Estimate localPolynomial(const Tree& tree, Response response, const SmoothOptions& options, Targets targets,
                         Column bandwidths);

// The same from unsorted rows and one bandwidth. Nothing where it would be quicker to sort them.
std::optional<Estimate> localPolynomialInOnePass(const Sample& sample, const SmoothOptions& options,
                                                 Targets targets);

// The standardised fit at each of the sample's points.
Column fitPoints(const SortedSample& sample, const Tree& tree, const LocalModel& model, Values bandwidths);

// Each row's weight after options.robust reweightings. Empty if there were none.
Column robustnessWeights(const SortedSample& sample, const Tree& tree, const SmoothOptions& options);

}  // namespace kernreg
