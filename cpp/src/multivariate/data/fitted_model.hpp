#pragma once

#include "multivariate/data/dataset.hpp"
#include "numerics/error.hpp"

namespace kernreg {

// A model of several predictors. Each is constructed from a Dataset of usable rows, and its own options.
class FittedModel {
 public:
  FittedModel(const FittedModel&) = delete;
  virtual ~FittedModel() = default;

  // The number of rows that it was given.
  std::size_t size() const { return size_; }
  const std::vector<std::string>& names() const { return names_; }
  const std::vector<std::string>& warnings() const { return warnings_; }
  // The linear fit's share in an estimate among the rows: 0 if the model does not fall back on it.
  virtual double linearShare() const { return 0; }

  // Locations have the columns of the data, and one with a missing cell gives NaN.
  virtual Column predict(const Table& locations) const = 0;

 protected:
  explicit FittedModel(const Dataset& data) : size_(data.size()), names_(data.names) {}

  void warn(MessageParts parts) { warnings_.push_back(message(parts)); }
  void warnOfConstant(int column) {
    warn({"Column \"", names_[column], "\" is constant, so the fit ignores it."});
  }

  void warnOfConstants(const Table& x) {
    for (int j = 0; j < x.columns(); ++j) {
      if (extentOf(x.column(j)).length() == 0) warnOfConstant(j);
    }
  }

 private:
  std::size_t size_;
  std::vector<std::string> names_;
  std::vector<std::string> warnings_;
};

}  // namespace kernreg
