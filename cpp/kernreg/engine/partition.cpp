#include "kernreg/engine/partition.hpp"

#include <cmath>
#include <vector>

#include "kernreg/support/search.hpp"

namespace kernreg {
namespace {

// Rough costs, in nanoseconds, by which the plans are compared.
constexpr double costOfMoment = 0.3;
constexpr double costOfCell = 120;
constexpr double costOfSortingRow = 18;

// The least x at which `isBefore` fails. A window's edge is wherever the rounded comparison flips.
double firstNotBefore(double guess, FunctionRef<bool(double)> isBefore) {
  const auto test = [&](std::uint64_t ordinal) {
    return !(fromOrdinal(ordinal) >= -1.7e308) || isBefore(fromOrdinal(ordinal));
  };
  return fromOrdinal(partitionPointNear(ordinalOf(guess), ordinalOf(infinity), test));
}

// No cell may straddle a window's edge or corner.
std::vector<double> compactBreaks(const Kernel& kernel, const Windows& windows) {
  std::vector<double> breaks;
  for (std::size_t i = 0; i < windows.size(); ++i) {
    const double centre = windows[i].centre;
    const double radius = kernel.edge * windows[i].h;
    breaks.push_back(firstNotBefore(centre - radius, [&](double x) { return centre - x >= radius; }));
    breaks.push_back(firstNotBefore(centre + radius, [&](double x) { return x - centre < radius; }));
    if (kernel.hasCorner()) breaks.push_back(centre);
  }
  return breaks;
}

// Narrow cells around each window, and one wide cell across each stretch that no window reaches.
std::vector<double> gaussianBreaks(const Windows& windows, double radius, double width) {
  std::vector<double> breaks;
  const int steps = static_cast<int>(2 * radius / width) + 2;
  for (const double centre : windows.centres) {
    const double start = breaks.empty() ? centre - radius : std::max(centre - radius, breaks.back());
    for (int step = 0; step <= steps && start + (step - 1) * width < centre + radius; ++step) {
      breaks.push_back(start + step * width);
    }
  }
  return breaks;
}

}  // namespace

std::optional<Partition> Partition::plan(const Summation& summation, const Windows& windows,
                                         const Sample& sample) {
  const Extent extent = sample.xExtent;
  const auto rows = static_cast<double>(sample.rows);
  const Kernel& kernel = summation.kernel;
  const auto cost = [rows](double cells, int order) {
    return rows * order * costOfMoment + cells * costOfCell;
  };
  const double budget = rows * costOfSortingRow;
  const double h = windows[0].h;
  if (summation.direct || kernel.base == Kernel::Base::function || !(extent.length() > 1e-290)) return {};

  if (kernel.isCompact()) {
    // Where edges lie all along x, no cell is wider than their spacing, and a cosine needs fewer terms.
    double widestGap = 0;
    for (std::size_t i = 1; i < windows.size(); ++i)
      widestGap = std::max(widestGap, windows.centres[i] - windows.centres[i - 1]);
    const bool narrow = windows.centres.back() - windows.centres.front() >= 2 * h;
    const int order = kernel.termsOnCell(narrow ? std::min(1.0, widestGap / h) : 1) + summation.highestPower;
    if (cost(3.0 * windows.size(), order) > budget) return {};
    return Partition(extent, compactBreaks(kernel, windows), order);
  }

  // Narrower cells need fewer moments.
  const auto widthFor = [&](int order) {
    return std::min(2 * summation.widestCell(order) * h, extent.length());
  };
  const auto evenCost = [&](int order) { return cost(extent.length() / widthFor(order), order); };
  int order = 16;
  for (const int fewer : {12, 8, 6}) {
    if (fewer > summation.highestPower && evenCost(fewer) < evenCost(order)) order = fewer;
  }
  const double width = widthFor(order);
  // Cells must be wide beside the spacing of doubles.
  const double largest = std::max(std::abs(extent.least), std::abs(extent.greatest));
  if (width < 1e-13 * largest) return {};

  const double radius = summation.reach(sample.weightRatio) * h;
  const double nearWindows = std::min(extent.length(), 2 * radius * windows.size()) / widthFor(16);
  if (evenCost(order) <= std::min(budget, 2 * cost(nearWindows, 16))) return Partition(extent, width, order);
  if (cost(nearWindows, 16) > budget) return {};
  return Partition(extent, gaussianBreaks(windows, radius, widthFor(16)), 16);
}

Partition::Partition(Extent extent, double width, int order)
    : extent_(extent),
      order_(order),
      frames_(nearestInteger(extent.length() * (1 / width)) + 1),
      perUnit_(1 / width) {
  for (std::size_t cell = 0; cell < size(); ++cell) frames_[cell] = {extent.least + cell * width, width / 2};
}

Partition::Partition(Extent extent, Values breaks, int order) : extent_(extent), order_(order) {
  ends_ = Column(breaks.size() + 1);
  std::size_t count = 0;
  for (const double at : breaks) {
    if (at > extent.least && at <= extent.greatest) ends_[count++] = at;
  }
  const Column inside = sortWithOrder({ends_.data(), count}).values;
  count = std::unique_copy(inside.begin(), inside.end(), ends_.begin()) - ends_.begin();
  ends_[count++] = infinity;

  frames_ = Buffer<Frame>(count);
  scales_ = Column(count);
  for (std::size_t cell = 0; cell < count; ++cell) {
    frames_[cell] =
        Frame::around(cell > 0 ? ends_[cell - 1] : extent.least, std::min(ends_[cell], extent.greatest));
    scales_[cell] = frames_[cell].perUnit();
  }

  // A slot's first cell is the first that ends in it or after it.
  const std::size_t slots = std::min<std::size_t>(4 * count, 1U << 18);
  perUnit_ = static_cast<double>(slots) / extent.length();
  firstCell_ = Indices(slots + 2);
  std::size_t cell = 0;
  for (std::size_t slot = 0; slot < firstCell_.size(); ++slot) {
    const auto endsBefore = [&] {
      return std::cmp_less(nearestInteger((ends_[cell] - extent.least) * perUnit_), slot);
    };
    while (cell + 1 < count && endsBefore()) ++cell;
    firstCell_[slot] = cell;
  }
}

void Partition::locate(Values x, std::uint32_t* cells, double* positions) const {
  const double least = extent_.least;
  const double perUnit = perUnit_;
  // Only rows of weight 0 lie outside the extent, and any cell will do for them.
  const Pair low = both(least);
  const Pair high = both(extent_.greatest);

  if (ends_.empty()) {
    const double width = 2 * frames_[0].halfWidth;
    for (std::size_t i = 0; i < x.size(); i += 2) {
      const Pair at = lesser(greater(i + 1 < x.size() ? loadPair(&x[i]) : both(x[i]), low), high);
      const Pair rounded = (at - least) * perUnit + roundingShift;
      const Pair centre = least + (rounded - roundingShift) * width;
      cells[i] = std::bit_cast<PairBits>(rounded)[0];
      cells[i + 1] = std::bit_cast<PairBits>(rounded)[1];
      storePair(&positions[i], (at - centre) * (2 * perUnit));
    }
    return;
  }

  const double* ends = ends_.data();
  const std::uint32_t* firstCell = firstCell_.data();
  const Frame* frames = frames_.data();
  const double* scales = scales_.data();
  for (std::size_t i = 0; i < x.size(); ++i) {
    const double at = lesser(greater(both(x[i]), low), high)[0];
    const std::int32_t slot = nearestInteger((at - least) * perUnit);
    std::uint32_t cell = firstCell[slot];
    cell += static_cast<std::uint32_t>(ends[cell] <= at);
    cell += static_cast<std::uint32_t>(ends[cell] <= at);
    if (ends[cell] <= at) [[unlikely]] {
      cell = partitionPoint(cell + 1, firstCell[slot + 1], [&](std::uint32_t c) { return ends[c] <= at; });
    }
    cells[i] = cell;
    positions[i] = (at - frames[cell].centre) * scales[cell];
  }
}

}  // namespace kernreg
