#pragma once

#include "models/additive/additive.hpp"
#include "models/partially_linear/robinson.hpp"

namespace kernreg::models {

// y = xᵀβ + g(z) + e. With one continuous z and nothing said of how to smooth it, this is the additive model
// of one curve. Otherwise it is Robinson's.
class PartiallyLinear : public FittedModel {
 public:
  PartiallyLinear(Dataset data, const PartiallyLinearOptions& options);

  const PartiallyLinearSummary& summary() const { return summary_; }

  Column predict(const Table& locations) const override { return model_->predict(locations); }
  // g, at locations that have only the smooth columns.
  Column smooth(const Table& locations) const;

 private:
  std::vector<int> smooth_;
  std::vector<double> origin_;  // a location with every linear column at 0 or at its first level
  std::unique_ptr<FittedModel> model_;
  PartiallyLinearSummary summary_;
};

}  // namespace kernreg::models
