#include "smoother/quantiles.hpp"

#include <algorithm>
#include <cmath>

#include "numerics/error.hpp"
#include "smoother/calls.hpp"

namespace kernreg {
namespace {

constexpr std::size_t maxLevels = 1000;
constexpr std::size_t maxValues = 50'000'000;

// The places of the levels, from the lowest up.
Indices checkedOrder(Values levels) {
  if (levels.empty()) failOption("levels", {"levels is empty. Give at least one, such as 0.5."});
  if (levels.size() > maxLevels) {
    failOption("levels", {"There are ", levels.size(), " levels, and the most is ", maxLevels, "."},
               ErrorCode::tooLarge);
  }
  for (const double level : levels) {
    if (level > 0 && level < 1) continue;
    const bool isPercentage = level > 1 && level < 100;
    failOption("levels", {"levels must lie between 0 and 1, not at ", level, ".",
                          isPercentage ? message({" For a percentile, give ", level / 100, "."}) : ""});
  }
  Sorted sorted = sortWithOrder(levels);
  if (const double* repeat = std::ranges::adjacent_find(sorted.values); repeat != sorted.values.end())
    failOption("levels", {"levels holds ", *repeat, " twice."});
  return std::move(sorted.order);
}

std::vector<Curve> fitEach(PreparedSample& data, Values levels, const Options& options) {
  const Plan plan(options, "quantiles", GivenColumns::of(data.facts()), allMethods());
  std::vector<Curve> curves(levels.size());
  for (std::size_t k = 0; k < levels.size(); ++k) {
    curves[k] = fitCurve(data, plan.atLevel(levels[k]));
    curves[k].noise.reset();
    if (const std::size_t size = curves[k].x.size(); size > maxValues / levels.size()) {
      failOption("levels",
                 {levels.size(), " levels at ", size, " locations are more than ", maxValues, " values."},
                 ErrorCode::tooLarge);
    }
  }
  return curves;
}

// Every x that any of the curves needed.
Column sharedGrid(const std::vector<Curve>& curves) {
  std::vector<double> all;
  for (const Curve& curve : curves) all.insert(all.end(), curve.x.begin(), curve.x.end());
  Column x = sortWithOrder(all).values;
  x.truncate(std::unique(x.begin(), x.end()) - x.begin());
  return x;
}

// Sorts the values at each x, which never takes the curves further from the true ones (Chernozhukov,
// Fernández-Val and Galichon 2010). Sorted limits still hold the sorted curves, and cover no less often.
void rearrange(std::vector<Curve>& curves, const Indices& order) {
  for (const auto member : {&Curve::y, &Curve::lower, &Curve::upper}) {
    const auto valuesOf = [&](std::size_t rank) { return (curves[order[rank]].*member).data(); };
    const std::size_t size = (curves[0].*member).size();
    for (std::size_t rank = 1; rank < order.size(); ++rank) {
      for (std::size_t i = 0; i < size; ++i) {
        for (std::size_t k = rank; k > 0 && valuesOf(k)[i] < valuesOf(k - 1)[i]; --k)
          std::swap(valuesOf(k)[i], valuesOf(k - 1)[i]);
      }
    }
  }
}

}  // namespace

std::vector<Curve> quantiles(PreparedSample& data, Values levels, const Options& options) {
  const Indices order = checkedOrder(levels);
  std::vector<Curve> curves = fitEach(data, levels, options);
  const auto differs = [&](const Curve& curve) { return curve.x != curves[0].x; };
  if (!options.at && std::ranges::any_of(curves, differs)) {
    const Column x = sharedGrid(curves);
    Options onSharedGrid = options;
    onSharedGrid.at = Values(x);
    std::vector<Curve> refitted = fitEach(data, levels, onSharedGrid);
    for (std::size_t k = 0; k < curves.size(); ++k) refitted[k].warnings = std::move(curves[k].warnings);
    curves = std::move(refitted);
  }
  rearrange(curves, order);
  return curves;
}

}  // namespace kernreg
