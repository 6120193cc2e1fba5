#include "summary/sparse_cells.hpp"

#include <bit>

#include "numerics/error.hpp"

namespace kernreg {
namespace {

bool isModerate(Extent extent) {
  return extent.min >= -maxSummaryValue && extent.max <= maxSummaryValue;
}

void dropUnusableRows(Column& x, Column& y, Column& w) {
  std::size_t kept = 0;
  for (std::size_t i = 0; i < x.size(); ++i) {
    const double weight = w.empty() ? 1 : w[i];
    const bool missing = isMissingRow(i, x[i], y[i], weight);
    if (missing || weight == 0) continue;
    if (const double size = std::max(std::abs(y[i]), weight); size > maxSummaryValue) {
      failRow(i, {"y or the weight at row ", i, " has the size ", size, "; a summary takes up to 1e60."});
    }
    x[kept] = x[i];
    y[kept] = y[i];
    if (!w.empty()) w[kept] = weight;
    ++kept;
  }
  x.truncate(kept);
  y.truncate(kept);
  if (!w.empty()) w.truncate(kept);
}

}  // namespace

[[gnu::always_inline]] inline SparseCells::Slot& SparseCells::slotOf(double centre) {
  // Fibonacci hashing of the cell's number, under which neighbours never collide.
  const double number = centre * perCell_ - 0.5;
  const auto bits = std::bit_cast<std::uint64_t>(std::abs(number) < 0x1p46 ? number + roundingShift : centre);
  const std::size_t mask = slots_.size() - 1;
  std::size_t place = (bits * 0x9e3779b97f4a7c15) >> std::countl_zero(std::uint64_t{mask});
  while (slots_[place & mask].centre != centre && slots_[place & mask].cell != vacant) ++place;
  return slots_[place & mask];
}

void SparseCells::fillSlots() {
  for (Slot& slot : slots_) slot = {notANumber, vacant};
  for (std::uint32_t cell = 0; cell < size_; ++cell) slotOf(sums_.centre(cell)) = {sums_.centre(cell), cell};
}

void SparseCells::reserve(std::size_t capacity) {
  Buffer<Slot> slots(4 * capacity);
  sums_.resize(capacity);
  tallies_.resize(capacity);
  slots_ = std::move(slots);
  fillSlots();
}

[[gnu::noinline]] std::uint32_t SparseCells::open(double x, double reference) {
  if (size_ == maxSummaryCells) {
    fail(ErrorCode::tooLarge, {"At a resolution of ", grid_.resolution, " the rows fill more than ",
                               maxSummaryCells, " cells, the most that a summary holds. Use a coarser one."});
  }
  if (size_ == tallies_.size()) reserve(2 * size_);
  const Frame frame = grid_.frameOf(x);
  const auto cell = static_cast<std::uint32_t>(size_++);
  sums_.clear(cell, frame);
  tallies_[cell] = {0, reference, {}, {}};
  slotOf(frame.centre) = {frame.centre, cell};
  return cell;
}

[[gnu::noinline]] std::uint32_t SparseCells::cellOf(double x, double reference) {
  const std::uint32_t cell = slotOf(grid_.centreOf(x)).cell;
  return cell != vacant ? cell : open(x, reference);
}

// Rows that span few cells need the hash table once a cell, and otherwise a look-up by its number.
void SparseCells::locateNearby(Values x, Values y, Extent numbers, Indices& cells) {
  Indices byNumber(static_cast<std::size_t>(numbers.length()) + 1, vacant);
  std::uint32_t* known = byNumber.data();
  std::uint32_t* found = cells.data();
  const auto place = [&](std::size_t i, std::int64_t bits) {
    std::uint32_t& cell = known[static_cast<std::uint32_t>(bits)];
    if (cell == vacant) [[unlikely]]
      cell = cellOf(x[i], y[i]);
    found[i] = cell;
  };
  const Double2 resolution = splat(grid_.resolution);
  const Double2 shift = splat(roundingShift - numbers.min);
  std::size_t i = 0;
  for (; i + 1 < x.size(); i += 2) {
    const Double2 quotient = load2(&x[i]) / resolution;
    const Double2 nearest = quotient + shift;
    // A true comparison is −1, which turns the nearest whole number into the floor.
    const Int64x2 floors =
        std::bit_cast<Int64x2>(nearest) + std::bit_cast<Int64x2>(nearest - shift > quotient);
    place(i, floors[0]);
    place(i + 1, floors[1]);
  }
  if (i < x.size()) found[i] = cellOf(x[i], y[i]);
}

Indices SparseCells::locate(Values x, Values y, Extent extent) {
  Indices cells(x.size());
  const Extent numbers{std::floor(extent.min / grid_.resolution), std::floor(extent.max / grid_.resolution)};
  const bool nearby = !x.empty() && numbers.length() < x.size() && std::abs(numbers.min) < 0x1p45;
  const std::size_t before = size_;
  try {
    if (nearby) {
      locateNearby(x, y, numbers, cells);
    } else {
      for (std::size_t i = 0; i < x.size(); ++i) cells[i] = cellOf(x[i], y[i]);
    }
  } catch (...) {
    size_ = before;
    fillSlots();
    throw;
  }
  return cells;
}

void SparseCells::add(Column x, Column y, Column w) {
  if (y.size() != x.size() || (!w.empty() && w.size() != x.size())) {
    fail(ErrorCode::invalidData, {"x, y and the weights must be equally long."});
  }
  const Extent weights = extentOf(w);
  Extent extent = extentOf(x);
  if (std::isnan(extent.min) || !isModerate(extentOf(y)) || !(weights.min > 0) || !isModerate(weights)) {
    dropUnusableRows(x, y, w);
    extent = extentOf(x);
  }
  const Indices cells = locate(x, y, extent);

  const double* weightOf = w.empty() ? nullptr : w.data();
  Tally* tallies = tallies_.data();
  const std::uint32_t* cellAt = cells.data();
  double* deviations = y.data();
  const std::size_t rows = cells.size();
  const auto tallyRows = [&](auto weightAt) {
    for (std::size_t i = 0; i < rows; ++i) {
      Tally& tally = tallies[cellAt[i]];
      const double e = deviations[i] -= tally.reference;
      const double weight = weightAt(i);
      const double weighted = weight * e;
      tally.rows += 1;
      tally.squares += {e * weighted, weighted * weighted};
      tally.bySquaredWeight += weight * Mass(weight, weighted);
    }
  };
  if (weightOf == nullptr) {
    tallyRows([](std::size_t) { return 1.0; });
  } else {
    tallyRows([&](std::size_t i) { return weightOf[i]; });
  }
  sums_.add({cells.size(), cells.data(), x.data(), y.data(), weightOf}, {});
  rows_ += static_cast<double>(cells.size());
}

void SparseCells::add(std::span<const CellRecord> records) {
  Column x(records.size());
  Column references(records.size());
  for (std::size_t i = 0; i < records.size(); ++i) {
    const CellRecord& record = records[i];
    x[i] = record.extent.min;
    references[i] = record.tally.reference;
    if (!record.isPossible() || grid_.centreOf(x[i]) != grid_.centreOf(record.extent.max)) {
      fail(ErrorCode::invalidData,
           {"The cell from x = ", x[i], " to ", record.extent.max,
            " holds sums that no finite rows give at a resolution of ", grid_.resolution, "."});
    }
  }
  const Indices cells = locate(x, references, extentOf(x));

  for (std::size_t i = 0; i < records.size(); ++i) {
    Tally& tally = tallies_[cells[i]];
    CellRecord record = records[i];
    record.recentre(tally.reference);
    sums_.add(cells[i], record.extent, record.moments);
    tally.rows += record.tally.rows;
    tally.squares += record.tally.squares;
    tally.bySquaredWeight += record.tally.bySquaredWeight;
    rows_ += record.tally.rows;
  }
}

Buffer<CellRecord> SparseCells::records() const {
  Column x(size_);
  for (std::size_t cell = 0; cell < size_; ++cell) x[cell] = sums_.extent(cell).min;
  const Indices order = sortWithOrder(x).order;
  Buffer<CellRecord> records(size_);
  for (std::size_t i = 0; i < size_; ++i) {
    records[i].extent = sums_.extent(order[i]);
    records[i].tally = tallies_[order[i]];
    std::copy_n(sums_.moments(order[i]).data(), summaryOrder, records[i].moments.data());
  }
  return records;
}

}  // namespace kernreg
