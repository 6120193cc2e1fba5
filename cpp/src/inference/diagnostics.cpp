#include "inference/diagnostics.hpp"

#include <cmath>

#include "inference/fit_statistics.hpp"

namespace kernreg {
namespace {

double finiteOrNaN(double value) {
  return std::isfinite(value) ? value : notANumber;
}

}  // namespace

Diagnostics diagnosticsOf(const SortedSample& sample, double bandwidth, Values fitted, Values leverage,
                          FunctionRef<double(std::size_t)> refit) {
  Mass mass{};
  for (std::size_t row = 0; row < sample.rows; ++row) mass += Mass::ofRow(sample.weight(row), sample.y[row]);
  const double mean = mass.meanY();

  FitStatistics statistics;
  double aboutMean = 0;
  double products = 0;
  double squares = 0;
  double previous = 0;
  for (std::size_t point = 0; point < sample.points(); ++point) {
    Mass residuals{};
    for (std::size_t row = sample.firstRow[point]; row < sample.firstRow[point + 1]; ++row) {
      const double w = sample.weight(row);
      if (w == 0) continue;
      const double count = sample.frequencies().empty() ? 1 : w;
      statistics.add({sample.x[point], sample.y[row], w, count, 0, 1, 1 / std::max(count, 1.0)},
                     fitted[point], leverage[row], [&] { return refit(point); });
      aboutMean += w * square(sample.y[row] - mean);
      residuals += Mass::ofRow(w, sample.y[row] - fitted[point]);
    }
    if (residuals.weight() == 0) continue;
    const double residual = residuals.weightedY() / std::sqrt(residuals.weight());
    products += residual * std::exchange(previous, residual);
    squares += square(residual);
  }

  const double scale = sample.response.scale;
  const double residualDf = statistics.count - statistics.trace;
  const bool varies = sample.yExtent.length() > 0;
  return {.bandwidth = bandwidth,
          .df = statistics.trace,
          .sigma = residualDf > 1e-6
                       ? scale * std::sqrt(statistics.rss / statistics.weight * statistics.count / residualDf)
                       : notANumber,
          .r2 = varies ? 1 - statistics.rss / aboutMean : notANumber,
          .cv = finiteOrNaN(square(scale) * statistics.cv()),
          .gcv = finiteOrNaN(square(scale) * statistics.gcv()),
          .aicc = finiteOrNaN(statistics.aicc() + 2 * std::log(scale)),
          .autocorrelation = squares > 1e-20 * aboutMean && varies ? products / squares : notANumber};
}

}  // namespace kernreg
