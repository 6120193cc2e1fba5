#include "bandwidth/problem.hpp"

#include <cmath>

#include "kernels/constants.hpp"
#include "numerics/error.hpp"

namespace kernreg {
namespace {

// The limits of the kernel's standard deviation.
constexpr double minSpacings = 0.2;
constexpr double maxRanges = 4;

// Up to this many rows none is merged, in the scan and in the refinement.
constexpr double exactScanRows = 600;
constexpr double exactRows = 5000;

// A refinement visits its points a dozen times.
constexpr std::size_t affordablePoints = 16384;

// A function is called for every pair of them, at every bandwidth tried.
constexpr std::size_t maxPointsForFunction = 2000;

}  // namespace

BandwidthProblem::BandwidthProblem(std::string_view selectorName, const LocalSmoother& fitted,
                                   const Observations& data, const Tree& masses, const SelectionSources& lazy)
    : selector(selectorName),
      smoother(fitted),
      tree(masses),
      sources(lazy),
      rows(data, masses),
      spread(kernelSpread(fitted.kernel)),
      limits{minSpacings * rows.spacing() / spread, maxRanges * masses.length() / spread} {
  if (const std::optional<Circle>& circle = masses.circle())
    limits.max = maxSpreadOnCircle * circle->period / spread;
  if (fitted.kernel.function != nullptr && masses.ownPoints().size() > maxPointsForFunction) {
    failOption("kernel",
               {"With a function as kernel, a named selector takes at most ", maxPointsForFunction,
                " distinct x, not ", masses.ownPoints().size(), ". Use a named kernel, or \"auto\"."},
               ErrorCode::tooLarge);
  }
}

SearchPlan BandwidthProblem::plan() const {
  const bool exact = rows.count() <= exactRows;
  const bool smooth = smoother.kernel.isGaussian();
  return {.limits = limits,
          .scanWidth = rows.count() <= exactScanRows ? 0 : spread / 3,
          .fineWidth = exact ? 0 : spread / (smooth ? 32 : 64),
          .affordableWidth = rows.widthFor(affordablePoints),
          .jagged = exact && !smooth,
          .flat = 0.01 / rows.count(),
          .remote = exact ? infinity : 20 / std::sqrt(rows.count())};
}

SearchPlan BandwidthProblem::roughPlan() const {
  SearchPlan rough = plan();
  rough.scanWidth = spread / 2;
  rough.fineWidth = spread / 8;
  rough.affordableWidth = 0;
  rough.jagged = false;
  return rough;
}

Selection BandwidthProblem::limited(double bandwidth) const {
  if (bandwidth < limits.min) return {limits.min, Selection::Limit::lower};
  return bandwidth < limits.max ? Selection{bandwidth} : Selection{limits.max, Selection::Limit::upper};
}

void BandwidthProblem::require(std::size_t distinct) const {
  if (tree.ownPoints().size() >= distinct) return;
  refuse(message({"needs ", distinct, " distinct x of positive weight, but has ", tree.ownPoints().size()}),
         ErrorCode::tooFewRows);
}

void BandwidthProblem::refuse(std::string_view reason, ErrorCode code) const {
  failOption("bandwidth",
             {"The \"", selector, "\" bandwidth ", reason, ". bandwidth: \"auto\" always works."}, code);
}

}  // namespace kernreg
