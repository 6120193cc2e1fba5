#include "estimators/prepared_sample.hpp"

namespace kernreg {

const SampleFacts& PreparedSample::facts() const {
  if (const Sample* rows = unsorted()) return *rows;
  return *std::get_if<SortedSample>(&rows_);
}

const SortedSample& PreparedSample::sorted() {
  if (Sample* rows = std::get_if<Sample>(&rows_)) rows_ = SortedSample(std::move(*rows));
  return *std::get_if<SortedSample>(&rows_);
}

const Tree& PreparedSample::tree() {
  return tree_ ? *tree_ : tree_.emplace(sorted().x, sorted().masses());
}

}  // namespace kernreg
