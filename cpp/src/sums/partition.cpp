#include "sums/partition.hpp"

#include <cmath>
#include <vector>

#include "numerics/buffer.hpp"
#include "numerics/search.hpp"

namespace kernreg {
namespace {

// Rough costs, in nanoseconds, by which the plans are compared.
constexpr double costOfMoment = 0.3;
constexpr double costOfCell = 120;
constexpr double costOfSortingRow = 18;

// Cells come cheaply up to these numbers, and narrower ones resolve tighter clusters.
constexpr double rowsPerCheapCell = 256;
constexpr double maxCheapCells = 512;

// The least x at which `isBefore` fails. A window's edge is wherever the rounded comparison flips.
double firstNotBefore(double guess, FunctionRef<bool(double)> isBefore) {
  const auto test = [&](std::uint64_t ordinal) {
    return !(fromOrdinal(ordinal) >= -1.7e308) || isBefore(fromOrdinal(ordinal));
  };
  return fromOrdinal(gallop(ordinalOf(guess), ordinalOf(infinity), test));
}

bool reaches(double centre, double radius, Extent extent) {
  return extent.min - centre <= radius && centre - extent.max <= radius;
}

// No cell may straddle a window's edge or corner.
std::vector<double> compactBreaks(const Kernel& kernel, const Windows& windows, Extent bulk) {
  std::vector<double> breaks;
  for (std::size_t i = 0; i < windows.size(); ++i) {
    const double centre = windows[i].centre;
    const double radius = kernel.edge * windows[i].h;
    if (!reaches(centre, radius, bulk)) continue;
    breaks.push_back(firstNotBefore(centre - radius, [&](double x) { return centre - x >= radius; }));
    breaks.push_back(firstNotBefore(centre + radius, [&](double x) { return x - centre < radius; }));
    if (kernel.hasCorner()) breaks.push_back(centre);
  }
  return breaks;
}

// Narrow cells around each window, and one wide cell across each stretch that no window reaches.
std::vector<double> gaussianBreaks(const Windows& windows, double radius, double width, Extent bulk) {
  std::vector<double> breaks;
  const int steps = static_cast<int>(2 * radius / width) + 2;
  for (const double centre : windows.centres) {
    if (!reaches(centre, radius, bulk)) continue;
    const double start = breaks.empty() ? centre - radius : std::max(centre - radius, breaks.back());
    for (int step = 0; step <= steps && start + (step - 1) * width < centre + radius; ++step) {
      breaks.push_back(start + step * width);
    }
  }
  return breaks;
}

// Where nearly all the rows lie, if that is much less than their whole extent.
Extent bulkOf(const Sample& sample) {
  constexpr std::size_t probes = 256;
  Extent bulk;
  for (std::size_t k = 0; k < probes; ++k)
    bulk.include(sample.x[std::uint64_t{2 * k + 1} * sample.rows / (2 * probes)]);
  const double margin = bulk.length() / 8;
  bulk = {std::max(bulk.min - margin, sample.xExtent.min), std::min(bulk.max + margin, sample.xExtent.max)};
  return bulk.length() > 1e-290 && bulk.length() < sample.xExtent.length() / 2 ? bulk : sample.xExtent;
}

}  // namespace

std::optional<Partition> Partition::plan(const SumSpec& spec, const Windows& windows, const Sample& sample) {
  const Extent bulk = bulkOf(sample);
  const auto rows = static_cast<double>(sample.rows);
  const Kernel& kernel = spec.kernel;
  const auto cost = [rows](double cells, int order) {
    return rows * order * costOfMoment + cells * costOfCell;
  };
  const double budget = rows * costOfSortingRow;
  const double h = windows[0].h;
  if (spec.direct || kernel.base == Kernel::Base::function || !(bulk.length() > 1e-290)) return {};

  if (kernel.isCompact()) {
    // Where edges lie all along x, no cell is wider than their spacing, and a cosine needs fewer terms.
    double widestGap = 0;
    for (std::size_t i = 1; i < windows.size(); ++i)
      widestGap = std::max(widestGap, windows.centres[i] - windows.centres[i - 1]);
    const bool narrow = windows.centres.back() - windows.centres.front() >= 2 * h;
    const int order = kernel.termsOnCell(narrow ? std::min(1.0, widestGap / h) : 1) + spec.highestPower;
    if (cost(3.0 * windows.size(), order) > budget) return {};
    return Partition(bulk, compactBreaks(kernel, windows, bulk), order);
  }

  // Narrower cells need fewer moments.
  const double cheapCells = std::clamp(rows / rowsPerCheapCell, 1.0, maxCheapCells);
  const auto widthFor = [&](int order) {
    return std::min(2 * spec.widestCell(order, bulk.length() / h) * h, bulk.length() / cheapCells);
  };
  const auto evenCost = [&](int order) { return cost(bulk.length() / widthFor(order), order); };
  int order = 16;
  for (const int fewer : {12, 8, 6}) {
    if (fewer > spec.highestPower && evenCost(fewer) < evenCost(order)) order = fewer;
  }
  const double width = widthFor(order);
  // Cells must be wide beside the spacing of doubles, and the outer two must not overflow.
  const double largest = std::max(std::abs(bulk.min), std::abs(bulk.max));
  if (width < 1e-13 * largest || largest > 1e300) return {};

  const double radius = spec.reach(sample.weightRatio) * h;
  const double nearWindows = std::min(bulk.length(), 2 * radius * windows.size()) / widthFor(16);
  if (evenCost(order) <= std::min(budget, 2 * cost(nearWindows, 16))) return Partition(bulk, width, order);
  if (cost(nearWindows, 16) > budget) return {};
  return Partition(bulk, gaussianBreaks(windows, radius, widthFor(16), bulk), 16);
}

Partition::Partition(Extent bulk, double width, int order)
    : order_(order), slotted_{bulk.min - width, infinity}, slotsPerUnit_(1 / width) {
  frames_ = Buffer<Frame>(slotOf(bulk.max) + 2);
  for (std::size_t cell = 0; cell < size(); ++cell) frames_[cell] = {slotted_.min + cell * width, width / 2};
  slotted_.max = frames_.back().centre;
}

Partition::Partition(Extent bulk, Values breaks, int order) : order_(order), slotted_(bulk) {
  cellEnds_ = Column(breaks.size() + 5);
  std::size_t count = 0;
  cellEnds_[count++] = bulk.min;
  for (const double at : breaks) {
    if (at > bulk.min && at <= bulk.max) cellEnds_[count++] = at;
  }
  const Column inside = sortWithOrder({cellEnds_.data(), count}).values;
  count = std::unique_copy(inside.begin(), inside.end(), cellEnds_.begin()) - cellEnds_.begin();
  cellEnds_[count++] = fromOrdinal(ordinalOf(bulk.max) + 1);
  std::fill_n(&cellEnds_[count++], 3, infinity);

  frames_ = Buffer<Frame>(count, Frame{});
  for (std::size_t cell = 1; cell + 1 < count; ++cell)
    frames_[cell] = Frame::around(cellEnds_[cell - 1], std::min(cellEnds_[cell], bulk.max));

  // A slot's first cell is the first that ends in it or after it.
  const std::size_t slots = std::min<std::size_t>(2 * count, 1U << 18);
  slotsPerUnit_ = static_cast<double>(slots) / slotted_.length();
  firstCell_ = Indices(slots + 2);
  std::size_t cell = 0;
  for (std::size_t slot = 0; slot < firstCell_.size(); ++slot) {
    while (cell + 1 < count && std::cmp_less(slotOf(cellEnds_[cell]), slot)) ++cell;
    firstCell_[slot] = cell;
  }
}

std::int32_t Partition::slotOf(double x) const {
  return nearestInteger((std::clamp(x, slotted_.min, slotted_.max) - slotted_.min) * slotsPerUnit_);
}

void Partition::locate(Values x, std::uint32_t* cells) const {
  using Words = std::uint32_t __attribute__((vector_size(16)));

  // slotOf, two at a time.
  const Double2 low = splat(slotted_.min);
  const Double2 high = splat(slotted_.max);
  const Double2 slotsPerUnit = splat(slotsPerUnit_);
  for (std::size_t i = 0; i + 1 < x.size(); i += 2) {
    const Double2 rounded = (laneMin(laneMax(load2(&x[i]), low), high) - low) * slotsPerUnit + roundingShift;
    const auto words = std::bit_cast<Words>(rounded);
    const auto slots = __builtin_shufflevector(words, words, 0, 2);
    std::memcpy(&cells[i], &slots, sizeof slots);
  }
  cells[x.size() - 1] = slotOf(x.back());
  if (cellEnds_.empty()) return;

  const double* ends = cellEnds_.data();
  const std::uint32_t* firstCell = firstCell_.data();
  for (std::size_t i = 0; i < x.size(); ++i) {
    const double at = x[i];
    const std::uint32_t slot = cells[i];
    const std::uint32_t first = firstCell[slot];
    const double* end = ends + first;
    if (end[2] <= at) [[unlikely]] {
      cells[i] = partitionPoint(first + 3, firstCell[slot + 1],
                                [&](std::uint32_t cell) { return ends[cell] <= at; });
    } else {
      // A lane that compares true holds −1.
      const auto passed = std::bit_cast<Words>(load2(end) <= splat(at));
      cells[i] = first - passed[0] - passed[2];
    }
  }
}

}  // namespace kernreg
