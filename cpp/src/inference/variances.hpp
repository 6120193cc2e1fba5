#pragma once

#include <optional>

#include "data/observations.hpp"
#include "inference/pilot.hpp"
#include "inference/standard_error.hpp"

namespace kernreg {

// The variance of each Σwy in a tree; for a family, per unit of the variance that its mean implies. It
// depends on no bandwidth.
//
// On many rows a second tree would cost too much memory. The fitted tree's own weights then serve as the
// variances, and a small tree over the pilot's bins says what to multiply them by.
class Variances {
 public:
  struct Spec {
    // The masses that the estimator fits. They must outlive the variances.
    const Tree* fitted;
    // Whether the tree's weights are the spacings of x, and not the rows' own.
    bool weighsBySpacing;
    Family family;
    IntervalOptions::Method method;

    bool operator==(const Spec&) const = default;
  };

  Variances(const Spec& spec, const Observations& data, const Pilot& pilot, Response response);
  Variances(const Variances&) = delete;

  // Its weights, times factorAt(x), are the variances.
  const Tree& tree() const { return own_ ? *own_ : *spec_.fitted; }
  double factorAt(double x) const { return own_ ? 1 : perWeightAt(x); }

  // As forEachFitAndError, for the fitted tree or another with its weights.
  void forEachFit(const Tree& masses, const LocalSmoother& smoother, const Windows& windows,
                  FitAndErrorVisitor visit) const;

 private:
  void poolFactors();
  double perWeightAt(double x) const;
  double meanFactor(const LocalFit& fit, int derivative, const KernelSums& squares, double spread) const;

  Spec spec_;
  const Pilot& pilot_;
  Response response_;
  std::optional<Tree> own_;
  Column groupX_;
  // Of the masses (weight, weight × factor).
  Tree groups_;
};

}  // namespace kernreg
