#pragma once

#include "bandwidth/points.hpp"
#include "bandwidth/search.hpp"
#include "inference/variances.hpp"
#include "kernreg/error.hpp"

namespace kernreg {

// On a circle, the greatest standard deviation of a selected window, over the period. In a wider one a row
// would help to predict itself.
inline constexpr double maxSpreadOnCircle = 0.25;

// What only some selectors need, and is made when they ask.
struct SelectionSources {
  const SortedSample& sample;
  FunctionRef<const Pilot&()> pilot;
  FunctionRef<const Variances&()> variances;
  // The bandwidth that cross-validation finds for the same estimator on other rows.
  FunctionRef<double(Sample)> crossValidate;
  // For a family.
  std::optional<LikelihoodFit> likelihood;
  // Whether the residuals count by their precision, and not by the weights that the fit gives them.
  bool rowsGoByPrecision = false;
};

// A local polynomial whose bandwidth is wanted, and its data.
struct BandwidthProblem {
  // The tree holds the masses that the estimator fits. All must outlive the problem.
  BandwidthProblem(std::string_view selectorName, const LocalSmoother& fitted, const Observations& data,
                   const Tree& masses, const SelectionSources& lazy);

  std::string_view selector;
  LocalSmoother smoother;
  const Tree& tree;
  const SelectionSources& sources;
  BinnedRows rows;
  // The kernel's standard deviation, per unit of h.
  double spread;
  // From a fit that all but interpolates to one that is all but a single polynomial.
  Extent limits;

  // A search that is exact on few rows, and on many merges them too finely to matter.
  SearchPlan plan() const;
  // For where no one bandwidth is the right answer, so that a percent or so is near enough.
  SearchPlan roughPlan() const;
  // A formula's bandwidth, brought within the limits. NaN gives the upper one.
  Selection limited(double bandwidth) const;
  // Fails unless there are this many distinct x.
  void require(std::size_t distinct) const;
  // Fails, saying that the selector `reason`.
  [[noreturn]] void refuse(std::string_view reason, ErrorCode code = ErrorCode::invalidOption) const;
};

}  // namespace kernreg
