#include "multivariate/regression/binning.hpp"

#include <algorithm>
#include <cmath>

#include "multivariate/bandwidth/rule_of_thumb.hpp"
#include "multivariate/lattice/lattice.hpp"
#include "numerics/error.hpp"

namespace kernreg::multivariate {
namespace {

constexpr double binsPerGaussianWidth = 3;
// By the number of columns.
constexpr double minDefaultBins[] = {0, 401, 101, 51};
constexpr double maxBins = 8e6;

// The occupied nodes of a linear binning, as weighted rows. `bins` gives each column's number of nodes.
Sample binLinearly(const Sample& sample, std::span<const Extent> extents, std::span<const int> bins) {
  std::vector<LatticeAxis> axes;
  for (int j = 0; j < sample.columns(); ++j) {
    const double width = extents[j].length();
    axes.push_back({j, extents[j], width > 0 ? width / (bins[j] - 1) : 1});
  }
  const Lattice lattice(sample, sample.data.weights, axes, 2);

  // Rounding hands a node beside an occupied one a share near 10⁻¹⁶, which is no row.
  const double minWeight = sample.data.weights.empty() ? 1 : extentOf(sample.data.weights).min;
  const auto isOccupied = [&](Mass mass) { return mass.weight() > 1e-12 * minWeight; };
  const auto size = static_cast<std::size_t>(std::ranges::count_if(lattice.masses(), isOccupied));
  Dataset nodes{sample.data.names, Table(size, sample.columns()), Column(size), Column(size)};
  std::size_t row = 0;
  for (std::size_t index = 0; index < lattice.masses().size(); ++index) {
    const Mass mass = lattice.masses()[index];
    if (!isOccupied(mass)) continue;
    std::size_t rest = index;
    for (int j = sample.columns() - 1; j >= 0; --j) {
      const LatticeAxis& axis = lattice.axes()[j];
      const double node = axis.extent.min + static_cast<double>(rest % axis.nodes) * axis.spacing;
      nodes.x(row, j) = std::min(node, axis.extent.max);
      rest /= axis.nodes;
    }
    nodes.weights[row] = mass.weight();
    nodes.y[row++] = sample.centre + mass.meanY();
  }
  Sample binned{std::move(nodes), sample.continuous, sample.maxDistance, true, sample.centre};
  for (const LatticeAxis& axis : axes) binned.nodeSpacings.push_back(axis.spacing);
  return binned;
}

}  // namespace

Sample binAsAsked(Sample sample, std::span<const Extent> extents, const Window& window,
                  const Coordinates& coordinates, const RegressionOptions& options) {
  if (sample.continuous < sample.columns() || sample.continuous > maxLatticeAxes || options.span) {
    failOption("algorithm",
               {"algorithm \"binned\" takes up to three predictors, all continuous, and no span."});
  }
  const double binsPerBandwidth = binsPerGaussianWidth * widthPerGaussian(*window.kernel);
  std::vector<int> bins;
  double allBins = 1;
  bool anyGiven = false;
  for (int j = 0; j < sample.continuous; ++j) {
    const std::optional<int> given = options.bins[coordinates.sources()[j]];
    const double needed = std::ceil(extents[j].length() * window.inverseBandwidth[j] * binsPerBandwidth) + 1;
    const double count = given ? *given : std::max(needed, minDefaultBins[sample.continuous]);
    anyGiven |= given.has_value();
    allBins *= count;
    bins.push_back(static_cast<int>(std::min(count, maxBins)));
  }
  if (allBins > maxBins && anyGiven)
    failOption("bins", {"bins asks for ", allBins, " nodes in all; the limit is ", maxBins, "."},
               ErrorCode::tooLarge);
  if (allBins > maxBins || bins.empty()) return sample;
  return binLinearly(sample, extents, bins);
}

}  // namespace kernreg::multivariate
