#include <algorithm>
#include <cmath>

#include "multivariate/bandwidth/rule_of_thumb.hpp"
#include "multivariate/regression/regression.hpp"

namespace kernreg::multivariate {
namespace {

// A grid is blank beyond two Gaussian bandwidths from every row, where a local plane would shoot off.
constexpr double supportSquared = 4;

Table gridLocations(const GridRequest& request, const Surface& surface) {
  const std::size_t width = surface.across.size();
  checkCells(width * surface.down.size(), static_cast<int>(surface.held.size()));
  Table locations(width * surface.down.size(), static_cast<int>(surface.held.size()));
  for (int j = 0; j < locations.columns(); ++j) std::ranges::fill(locations.column(j), surface.held[j]);
  for (std::size_t line = 0; line < surface.down.size(); ++line) {
    std::ranges::copy(surface.across, &locations(line * width, request.across.column));
    std::fill_n(&locations(line * width, request.down.column), width, surface.down[line]);
  }
  return locations;
}

// If the rows' mean squared distance is within the support, one of them is.
bool isSurelySupported(const LatticeAnswer& found, const Window& support) {
  if (found.units.size() < support.inverseBandwidth.size()) return false;
  double meanSquare = 0;
  for (std::size_t j = 0; j < found.units.size(); ++j)
    meanSquare += found.meanSquares[j] * square(found.units[j] * support.inverseBandwidth[j]);
  return meanSquare < 0.99 * supportSquared;
}

}  // namespace

// None if the grid is blank only where its windows are empty.
std::optional<Window> Regression::supportWindow(const GridRequest& request) const {
  const Window& window = choice_.smoothing.window;
  if (!request.blank || (!window.isGaussian() && !choice_.followsData)) return {};
  Window support{&kernelNamed("gaussian"), false, window.inverseBandwidth};
  if (!choice_.followsData) return support;

  const std::vector<double> typical = bandwidths();
  for (int j = 0; j < sample_.continuous; ++j) {
    if (!coordinates_.hasMatrix()) support.inverseBandwidth[j] = 1 / typical[coordinates_.sources()[j]];
    support.inverseBandwidth[j] *= widthPerGaussian(*window.kernel);
  }
  // A plane is fitted best by an endless window, which must not paint where there are no rows.
  const Window reference = ruleOfThumb(sample_, *support.kernel, 2);
  for (const int source : {request.across.column, request.down.column}) {
    if (const std::optional<int> j = coordinates_.find(source)) {
      support.inverseBandwidth[*j] =
          options_.span ? reference.inverseBandwidth[*j]
                        : std::max(support.inverseBandwidth[*j], reference.inverseBandwidth[*j]);
    }
  }
  return support;
}

Surface Regression::grid(const GridRequest& request) const {
  const auto pointsOf = [&](const GridRequest::Axis& axis) {
    return evenPoints(axis.extent.value_or(givenExtents_[axis.column]), axis.points);
  };
  Surface surface{pointsOf(request.across), pointsOf(request.down), {}, centralValues_};
  for (std::size_t j = 0; j < request.held.size(); ++j)
    surface.held[j] = request.held[j].value_or(centralValues_[j]);
  Locations wanted = prepare(gridLocations(request, surface));
  surface.values = Column(wanted.pending.size(), notANumber);

  std::optional<GridShape> shape;
  const std::optional<int> across = coordinates_.find(request.across.column);
  const std::optional<int> down = coordinates_.find(request.down.column);
  if (across && down) shape = GridShape{*across, *down, surface.across.size()};

  const auto store = [&](const LatticeAnswer& found) {
    surface.values[found.location] = toEstimate(found.equations.coefficients()[0]);
  };
  // A location stays pending until it has both its value and a row known to be near.
  const std::optional<Window> support = supportWindow(request);
  fitOnLattice(wanted, shape, Resolution::usual, [&](const LatticeAnswer& found) {
    store(found);
    wanted.pending[found.location] = support && !isSurelySupported(found, *support);
  });
  QueryDistance query(sample_);

  for (std::size_t location = 0; location < wanted.pending.size() && support; ++location) {
    if (!wanted.pending[location]) continue;
    query.place(*support, wanted.x.row(location));
    const bool isSupported = anyRowWithin(tree(), query, supportSquared);
    wanted.pending[location] = isSupported && std::isnan(surface.values[location]);
    if (!isSupported) surface.values[location] = notANumber;
  }

  fitOnLattice(wanted, shape, Resolution::fine, store);
  estimatePending(wanted, surface.values);
  fallBack(std::move(wanted.x), surface.values);
  return surface;
}

}  // namespace kernreg::multivariate
