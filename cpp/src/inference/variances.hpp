#pragma once

#include <optional>

#include "inference/pilot.hpp"
#include "sums/fitting.hpp"

namespace kernreg {

// The variance of each Σwy in a tree; for a family, per unit of the variance that its mean implies. It
// depends on no bandwidth.
//
// On many rows a second tree would cost too much memory. The fitted tree's own weights then serve as the
// variances, and a small tree over the pilot's runs says what to multiply them by.
class Variances {
 public:
  // The tree and the pilot must outlive it. `data` gives the rows' own weights, where the tree's are
  // spacings.
  Variances(const Tree& fitted, const Observations& data, const Pilot& pilot, Response response,
            const SmoothOptions& options);
  Variances(const Variances&) = delete;

  // Its weights, times factorAt(x), are the variances.
  const Tree& tree() const { return own_ ? *own_ : fitted_; }
  double factorAt(double x) const { return own_ ? 1 : perWeightAt(x); }

  // As forEachFitAndError, for the fitted tree or another with its weights.
  void forEachFit(const Tree& masses, const LocalModel& model, const Windows& windows, int derivative,
                  FunctionRef<void(std::size_t, const LocalFit&, double)> visit) const;

 private:
  void mergeRuns();
  double perWeightAt(double x) const;
  double meanFactor(const LocalFit& fit, int derivative, const KernelSums& squares, double spread) const;

  const Tree& fitted_;
  const Pilot& pilot_;
  bool resamples_;
  double dispersion_;  // 0 unless there is a family.
  std::optional<Tree> own_;
  Column groupX_;
  Tree groups_;  // Of the masses (weight, weight × factor).
};

}  // namespace kernreg
