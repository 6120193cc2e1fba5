#include "local/robust.hpp"

#include <cmath>

#include "noise/bisquare.hpp"
#include "numerics/progress.hpp"

namespace kernreg {
namespace {

// Residuals no larger than this are the engine's own error, or the rounding of y itself.
double negligibleResidual(const SortedSample& sample, double cutoff) {
  const double rounding = 2e-15 * std::abs(sample.response.centre) / sample.response.scale;
  // Standardised y is below 2, so most data need not find its typical size.
  constexpr double share = 1e-10;
  if (cutoff > 2 * share + rounding) return rounding;
  Column sizes(sample.rows);
  for (std::size_t row = 0; row < sample.rows; ++row) sizes[row] = std::abs(sample.y[row]);
  return share * median(sizes) + rounding;
}

// Cleveland's weight for each row, given the standardised fit at each point. Empty if the residuals are too
// small to judge by. A point with no fit counts as fitted exactly.
Column bisquareWeights(const SortedSample& sample, Values fitted, double shareOfMean, Values residualScales) {
  Column sizes(sample.rows);
  double total = 0;
  for (std::size_t point = 0; point < sample.points(); ++point) {
    for (std::size_t row = sample.firstRow[point]; row < sample.firstRow[point + 1]; ++row) {
      sizes[row] = std::isnan(fitted[point]) ? 0 : std::abs(sample.y[row] - fitted[point]);
      if (!residualScales.empty()) sizes[row] /= residualScales[point];
      total += sizes[row];
    }
  }

  const double cutoff = bisquareCutoff * median(sizes, sample.frequencies());
  const double mean = total / static_cast<double>(sample.rows);
  if (cutoff <= negligibleResidual(sample, cutoff) || cutoff < shareOfMean * mean) return {};

  // R zeroes the last thousandth, where the weight is below 4e-6.
  const double perCutoff = 1 / cutoff;
  for (double& size : sizes) {
    const double r = size * perCutoff;
    size = r > 0.999 ? 0 : bisquareWeight(r);
  }
  return sizes;
}

}  // namespace

Column robustnessWeights(const SortedSample& sample, const Tree& tree, int passes,
                         FunctionRef<Column(const Tree&)> fitPoints, double shareOfMean,
                         Values residualScales) {
  Column weights;
  for (int pass = 0; pass < passes; ++pass) {
    const Column fitted =
        pass == 0 ? fitPoints(tree) : fitPoints(Tree(sample.x, sample.masses(weights), sample.circle));
    Column next = bisquareWeights(sample, fitted, shareOfMean, residualScales);
    if (next.empty()) break;
    weights = std::move(next);
    reportProgress((pass + 1.0) / (passes + 1));
  }
  return weights;
}

}  // namespace kernreg
