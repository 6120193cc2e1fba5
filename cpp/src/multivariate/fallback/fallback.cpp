#include "multivariate/fallback/fallback.hpp"

#include <ranges>

#include "multivariate/data/row_order.hpp"
#include "multivariate/linear/linear_algebra.hpp"

namespace kernreg {
namespace {

constexpr std::size_t maxOutlineCells = 1'000'000;
constexpr std::size_t minOutlineRows = 20'000;

// All the rows, or of very many a sample and those at the ends of each column.
Dataset outlineOf(const Dataset& data) {
  const std::size_t maxRows = std::max(minOutlineRows, maxOutlineCells / (data.x.columns() + 1));
  if (data.size() <= maxRows) return data.take(rowRange(0, data.size()));
  const Indices sampled = systematicSample(data, {}, maxRows);
  std::vector<std::uint32_t> rows(sampled.begin(), sampled.end());
  for (int j = 0; j < data.x.columns(); ++j) {
    const Values x = data.x.column(j);
    // Of tied rows the same one, whatever their order.
    const auto isBefore = [&](std::uint32_t a, std::uint32_t b) {
      return x[a] != x[b] ? x[a] < x[b] : data.y[a] < data.y[b];
    };
    const auto [lowest, highest] =
        std::ranges::minmax(std::views::iota(0U, static_cast<std::uint32_t>(x.size())), isBefore);
    rows.insert(rows.end(), {lowest, highest});
  }
  return data.take(rows);
}

}  // namespace

Fallback::Fallback(const Dataset& data, const ShareOptions& options, const Model& model)
    : Fallback(data, outlineOf(data), options, model) {}

Fallback::Fallback(const Dataset& data, const Dataset& outline, const ShareOptions& options,
                   const Model& model)
    : line_(outline, options.factors, options.family),
      support_(model.coordinates(outline.x), outline.weights, options.frequency, model.scales),
      maxMean_(model.maxMean),
      share_(supportedShares(data, 1, options,
                             [&](Dataset training, const LinearFit& line, const Table& heldOut) {
                               const Support support(model.coordinates(training.x), training.weights, false,
                                                     model.scales);
                               const Column trust = support.trustAt(model.coordinates(heldOut));
                               const Column linear = line.predict(heldOut);
                               Column departures = model.refit(std::move(training), heldOut);
                               for (std::size_t i = 0; i < departures.size(); ++i)
                                 departures[i] = trust[i] * (departures[i] - linear[i]);
                               return asColumn(departures);
                             })
                 .ofParts[0]) {}

void Fallback::apply(const Table& locations, const Table& coordinates, std::span<double> estimates,
                     Values nearness) const {
  const Column linear = line_.predict(locations);
  const Column trust = support_.trustAt(coordinates);
  for (std::size_t i = 0; i < estimates.size(); ++i)
    estimates[i] = mix(std::min(linear[i], maxMean_), estimates[i],
                       share_ * trust[i] * (nearness.empty() ? 1 : nearness[i]));
}

}  // namespace kernreg
