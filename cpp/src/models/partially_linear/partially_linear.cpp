#include "models/partially_linear/partially_linear.hpp"

namespace kernreg::models {
namespace {

// The adaptive curve's bandwidth is a quintic's, which is about so many times an equally smooth local line's.
constexpr double quinticWidening = 2;

bool suitsAdaptiveCurve(const PartiallyLinearOptions& options) {
  const multivariate::RegressionOptions& smoothing = options.smoothing;
  const bool isContinuous =
      smoothing.types.empty() || smoothing.types[0] == multivariate::ColumnType::continuous;
  return options.choosesBandwidths() && options.smooth.size() == 1 && isContinuous && smoothing.degree == 1 &&
         !smoothing.kernel->isCompact() && smoothing.mayPool;
}

}  // namespace

PartiallyLinear::PartiallyLinear(Dataset data, const PartiallyLinearOptions& options)
    : FittedModel(data), smooth_(options.smooth), origin_(data.x.columns()) {
  if (suitsAdaptiveCurve(options)) {
    AdditiveOptions ofCurve{
        .points = 41, .linear = options.linear, .factors = options.factors, .times = options.times};
    ofCurve.adjust.assign(data.x.columns(), options.smoothing.adjust);
    auto additive = std::make_unique<Additive>(std::move(data), ofCurve);
    const Additive::Summary& found = additive->summary();
    const double bandwidth = found.dfs[smooth_[0]] > 0 ? found.terms[smooth_[0]].bandwidth : infinity;
    summary_ = {found.effects, {bandwidth / quinticWidening}, found.sigma};
    model_ = std::move(additive);
  } else {
    auto robinson = std::make_unique<Robinson>(std::move(data), options);
    summary_ = robinson->summary();
    model_ = std::move(robinson);
  }
  for (const std::string& warning : model_->warnings()) warn({warning});
  for (const int j : options.factors)
    origin_[j] = std::ranges::find(summary_.effects.levels, j, &LevelEffect::column)->level;
}

Column PartiallyLinear::smooth(const Table& locations) const {
  checkCells(static_cast<double>(locations.rows()), static_cast<int>(origin_.size()));
  Table whole(locations.rows(), static_cast<int>(origin_.size()));
  for (int j = 0; j < whole.columns(); ++j) std::ranges::fill(whole.column(j), origin_[j]);
  for (int k = 0; k < locations.columns(); ++k)
    std::ranges::copy(locations.column(k), whole.column(smooth_[k]).begin());
  return predict(whole);
}

}  // namespace kernreg::models
