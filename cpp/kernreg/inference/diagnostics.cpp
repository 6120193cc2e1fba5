#include "kernreg/inference/diagnostics.hpp"

#include <cmath>

#include "kernreg/bandwidth/misfit.hpp"

namespace kernreg {
namespace {

double finiteOrNaN(double value) {
  return std::isfinite(value) ? value : notANumber;
}

}  // namespace

Diagnostics diagnose(const SortedSample& sample, Values fitted, Values leverage,
                     FunctionRef<double(std::size_t)> refit) {
  Pair mass{};
  for (std::size_t row = 0; row < sample.rows; ++row) mass += sample.weight(row) * Pair{1, sample.y[row]};
  const double mean = mass[1] / mass[0];

  Misfit misfit;
  double aboutMean = 0;
  double products = 0;
  double squares = 0;
  double previous = 0;
  for (std::size_t point = 0; point < sample.points(); ++point) {
    Pair residuals{};
    for (std::size_t row = sample.firstRow[point]; row < sample.firstRow[point + 1]; ++row) {
      const double w = sample.weight(row);
      if (w == 0) continue;
      const double count = sample.frequencies().empty() ? 1 : w;
      misfit.add({sample.x[point], sample.y[row], w, count, 0, 1, 1 / std::max(count, 1.0)}, fitted[point],
                 leverage[row], [&] { return refit(point); });
      aboutMean += w * square(sample.y[row] - mean);
      residuals += w * Pair{1, sample.y[row] - fitted[point]};
    }
    if (residuals[0] == 0) continue;
    const double residual = residuals[1] / std::sqrt(residuals[0]);
    products += residual * std::exchange(previous, residual);
    squares += square(residual);
  }

  const double scale = sample.response.scale;
  const double freedom = misfit.count - misfit.trace;
  const bool varies = sample.yExtent.length() > 0;
  return {.bandwidth = notANumber,
          .df = misfit.trace,
          .sigma = freedom > 1e-6 ? scale * std::sqrt(misfit.squares / misfit.weight * misfit.count / freedom)
                                  : notANumber,
          .r2 = varies ? 1 - misfit.squares / aboutMean : notANumber,
          .cv = finiteOrNaN(square(scale) * misfit.cv()),
          .gcv = finiteOrNaN(square(scale) * misfit.gcv()),
          .aicc = finiteOrNaN(misfit.aicc() + 2 * std::log(scale)),
          .autocorrelation = squares > 1e-20 * aboutMean && varies ? products / squares : notANumber};
}

}  // namespace kernreg
