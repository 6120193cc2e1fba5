#include "multivariate/lattice/lattice_fit.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "multivariate/data/row_order.hpp"
#include "multivariate/lattice/lattice_plan.hpp"

namespace kernreg::multivariate {
namespace {

// Below these a lattice cannot pay, and is not even planned.
constexpr std::size_t minRows = 200;
constexpr std::size_t minLocations = 16;
// In bandwidths.
constexpr double widestPatch = 100;

// A lattice's error is a share of the weight around a location, not of the weight that the kernel leaves
// there. So an answer is trusted only if each term holds a fair share of all the weight, the rows are near
// the location and spread out, and the fit magnifies errors little.
struct Tolerances {
  std::array<double, 3> minShareByDegree;
  double maxMeanSquare;
  double minPivotShare;
  double maxVarianceInflation;
};
constexpr Tolerances usualTolerances{{1e-6, 1e-6, 1e-5}, 9, 5e-3, 100};
constexpr Tolerances fineTolerances{{1e-8, 1e-8, 1e-7}, 36, 1e-4, 3000};
// The errors of many rows mostly cancel, and those of a few do not.
constexpr double fewRows = 100;
constexpr double marginAmongFew = 4;

// Turns a lattice's sums at one location into a fit.
class SumsSolver {
 public:
  SumsSolver(const LatticePlan& plan, const LatticeSums& sums, const Smoothing& smoothing, double totalWeight)
      : smoothing_(smoothing),
        tolerances_(plan.resolution == Resolution::fine ? fineTolerances : usualTolerances),
        minWeight_(tolerances_.minShareByDegree[smoothing.degree] * totalWeight),
        equations_(polynomialBasis(static_cast<int>(plan.axes.size()), smoothing.degree)),
        strides_(plan.axes.size()),
        units_(plan.axes.size()),
        meanSquares_(plan.axes.size()) {
    for (int a = 0; a < std::ssize(plan.axes); ++a) {
      strides_[plan.axes[a].column] = sums.stride(a);
      units_[plan.axes[a].column] = plan.kernels[a].unit;
    }
    // A product of terms adds their powers, and so their indices.
    for (const Term& term : equations_.basis()) {
      indices_.push_back(term.degree == 0 ? 0 : indices_[term.parent] + strides_[term.column]);
    }
  }

  // Returns whether the fit can be trusted.
  bool solve(std::span<const Mass> sums) {
    const double weight = sums[0].weight();
    if (!(weight > minWeight_)) return false;
    double meanSquare = 0;
    for (std::size_t j = 0; j < strides_.size(); ++j) {
      meanSquares_[j] = sums[2 * strides_[j]].weight() / weight;
      meanSquare += meanSquares_[j] * square(units_[j] * smoothing_.window.inverseBandwidth[j]);
    }
    if (!(meanSquare < tolerances_.maxMeanSquare)) return false;

    for (int first = 0; first < equations_.terms(); ++first) {
      equations_.response(first) = sums[indices_[first]].weightedY();
      for (int second = 0; second <= first; ++second) {
        equations_.moment(first, second) = sums[indices_[first] + indices_[second]].weight();
      }
    }
    const double margin = weight < fewRows ? marginAmongFew : 1;
    const double minPivot = std::max(margin * tolerances_.minPivotShare * weight, minWeight_);
    if (!equations_.solve(smoothing_.degree) || !(equations_.minPivot() > minPivot)) return false;
    const double leverage = equations_.influence()[0];
    return margin * leverage * weight < tolerances_.maxVarianceInflation &&
           smoothing_.hasLowLeverage(leverage);
  }

  LatticeAnswer answerAt(std::size_t location) const { return {location, equations_, units_, meanSquares_}; }

 private:
  const Smoothing& smoothing_;
  Tolerances tolerances_;
  double minWeight_;
  NormalEquations equations_;
  std::vector<int> strides_;
  std::vector<double> units_;
  std::vector<double> meanSquares_;
  std::vector<int> indices_;
};

// Each row's weight times the λᵈ of its levels.
Column weightsAtLevels(const Sample& sample, const Window& window, const Table& locations,
                       std::size_t location) {
  QueryDistance query(sample);
  query.place(window, locations.row(location));
  Column weights(sample.size());
  for (std::size_t next = 0; next < sample.size(); next += 2) {
    const std::size_t row = std::min(next, sample.size() - 2);
    const Double2 own{sample.data.weight(row), sample.data.weight(row + 1)};
    store2(&weights[row], own * exponential(-0.5 * query.mismatchToRows(sample.data.x, row)));
  }
  return weights;
}

void readGrid(LatticeSums& sums, const LatticePlan& plan, const Table& locations, const GridShape& grid,
              FunctionRef<void(std::size_t, std::span<const Mass>)> visit) {
  std::vector<double> down;
  for (std::size_t location = 0; location < locations.rows(); location += grid.width)
    down.push_back(locations(location, grid.down));
  std::vector<Values> coordinates;
  for (const LatticeAxis& axis : plan.axes) {
    const Values column = locations.column(axis.column);
    coordinates.push_back(
        axis.column == grid.down ? down : column.first(axis.column == grid.across ? grid.width : 1));
  }
  sums.evaluate(coordinates, [&](std::span<const std::size_t> position, std::span<const Mass> found) {
    visit(position[position.size() - 2] * grid.width + position.back(), found);
  });
}

void readEach(LatticeSums& sums, const LatticePlan& plan, const Table& locations, RowIndices wanted,
              FunctionRef<void(std::size_t, std::span<const Mass>)> visit) {
  std::vector<Values> coordinates(plan.axes.size());
  for (const std::uint32_t location : wanted) {
    for (std::size_t a = 0; a < plan.axes.size(); ++a)
      coordinates[a] = locations.column(plan.axes[a].column).subspan(location, 1);
    sums.evaluate(coordinates,
                  [&](std::span<const std::size_t>, std::span<const Mass> found) { visit(location, found); });
  }
}

// Parts locations that lie far apart, so that an outlier cannot stretch a lattice over empty space.
// Returns how many now come first, or nothing if they are all near enough.
std::optional<std::size_t> splitIfScattered(std::span<std::uint32_t> wanted, const Table& locations,
                                            const Window& window, int continuous) {
  int widest = 0;
  double width = 0;
  double middle = 0;
  for (int j = 0; j < continuous; ++j) {
    const Extent extent = extentOf(take(locations.column(j), wanted));
    if (extent.length() * window.inverseBandwidth[j] <= width) continue;
    widest = j;
    width = extent.length() * window.inverseBandwidth[j];
    middle = std::midpoint(extent.min, extent.max);
  }
  if (!(width > widestPatch)) return {};
  const auto isBelow = [&](std::uint32_t k) { return locations(k, widest) < middle; };
  const auto split = std::partition(wanted.begin(), wanted.end(), isBelow);
  // Between neighbouring doubles there is no middle.
  if (split == wanted.begin()) return {};
  return split - wanted.begin();
}

void fitAsPlanned(const LatticePlan& plan, const Sample& sample, const Smoothing& smoothing,
                  const Table& locations, RowIndices wanted, const std::optional<GridShape>& grid,
                  FunctionRef<void(const LatticeAnswer&)> answer) {
  Buffer<bool> pending(grid ? locations.rows() : 0, false);
  for (std::size_t k = 0; k < wanted.size() && grid; ++k) pending[wanted[k]] = true;
  const bool hasLevels = sample.continuous < sample.columns();
  const Column levelled =
      hasLevels ? weightsAtLevels(sample, smoothing.window, locations, wanted[0]) : Column();
  const Lattice lattice(sample, hasLevels ? levelled : sample.data.weights, plan.axes, plan.order);
  double totalWeight = 0;
  for (const Mass mass : lattice.masses()) totalWeight += mass.weight();

  LatticeSums sums(lattice, plan.kernels, maxPowerFor(smoothing.degree));
  SumsSolver solver(plan, sums, smoothing, totalWeight);
  const auto visit = [&](std::size_t location, std::span<const Mass> found) {
    if ((!grid || pending[location]) && solver.solve(found)) answer(solver.answerAt(location));
  };
  if (grid) {
    readGrid(sums, plan, locations, *grid, visit);
  } else {
    readEach(sums, plan, locations, wanted, visit);
  }
}

}  // namespace

void fitByLattice(const Sample& sample, std::span<const Extent> extents, const Smoothing& smoothing,
                  const Table& locations, std::span<const bool> pending, const std::optional<GridShape>& grid,
                  Resolution resolution, FunctionRef<void(const LatticeAnswer&)> answer) {
  const bool applies = smoothing.window.isGaussian() && smoothing.family == Family::gaussian &&
                       !smoothing.neighbours && sample.continuous >= 1 &&
                       sample.continuous <= maxLatticeAxes && sample.size() >= minRows;
  // On the nodes of a binning, the usual lattice has no error to lessen.
  if (!applies || (resolution == Resolution::fine && !sample.nodeSpacings.empty())) return;

  // Each combination of levels weighs the rows differently, and so has lattices of its own.
  const std::vector<Values> columns = keysOf(locations);
  const auto levels = std::span(columns).subspan(sample.continuous);
  Indices order = rowsWhere(locations.rows(), [&](std::size_t location) { return pending[location]; });
  sortRows(order, levels);
  forEachTie(order, levels, [&](RowIndices group) {
    Indices members(group);
    std::vector<std::span<std::uint32_t>> patches{members};
    while (!patches.empty()) {
      const std::span<std::uint32_t> wanted = patches.back();
      patches.pop_back();
      if (wanted.size() < minLocations) continue;
      const std::optional<GridShape> shape = wanted.size() == group.size() ? grid : std::nullopt;
      if (const std::optional<LatticePlan> plan =
              planLattice(sample, extents, smoothing, locations, wanted, shape, resolution)) {
        fitAsPlanned(*plan, sample, smoothing, locations, wanted, shape, answer);
      } else if (const auto first =
                     splitIfScattered(wanted, locations, smoothing.window, sample.continuous)) {
        patches.insert(patches.end(), {wanted.first(*first), wanted.subspan(*first)});
      }
    }
  });
}

}  // namespace kernreg::multivariate
