#include "estimators/prepared_sample.hpp"

#include "data/family.hpp"

namespace kernreg {
namespace {

// The first input row of positive weight that holds this y.
std::size_t rowHolding(const SortedSample& sample, double y) {
  std::size_t first = sample.inputRows;
  for (std::size_t row = 0; row < sample.rows; ++row) {
    if (sample.weight(row) > 0 && sample.y[row] == sample.response.standardise(y))
      first = std::min<std::size_t>(first, sample.inputRow[row]);
  }
  return first;
}

}  // namespace

void checkResponse(Family family, PreparedSample& data) {
  checkResponse(family, data.facts().yExtent, [&](double y) { return rowHolding(data.sorted(), y); });
}

const SampleFacts& PreparedSample::facts() const {
  if (const Sample* rows = unsorted()) return *rows;
  return *std::get_if<SortedSample>(&rows_);
}

const SortedSample& PreparedSample::sorted() {
  if (Sample* rows = std::get_if<Sample>(&rows_)) rows_ = SortedSample(std::move(*rows));
  return *std::get_if<SortedSample>(&rows_);
}

const Tree& PreparedSample::tree() {
  return tree_ ? *tree_ : tree_.emplace(sorted().x, sorted().masses(), sorted().circle);
}

}  // namespace kernreg
