#include "multivariate/linear/linear_fit.hpp"

#include <algorithm>

#include "data/family.hpp"
#include "multivariate/linear/linear_algebra.hpp"
#include "numerics/irls.hpp"

namespace kernreg {
namespace {

constexpr double maxTerms = 1200;
constexpr double maxTermsPerRow = 0.75;

class Likelihood final : public IrlsProblem {
 public:
  Likelihood(const Dataset& data, const LinearDesign& design, const LinearDesign::Rows& rows, Family family)
      : data_(data), design_(design), rows_(rows), family_(family), information_(data.size()) {}

  void evaluate(Values beta, std::span<double> score) override {
    Column residuals = design_.evaluate(rows_, beta);
    for (std::size_t row = 0; row < residuals.size(); ++row) {
      const MeanAt at(family_, residuals[row]);
      residuals[row] = data_.weight(row) * (data_.y[row] - at.mean);
      information_[row] = data_.weight(row) * at.variance;
    }
    score_ = design_.sums(rows_, residuals);
    std::ranges::copy(score_, score.begin());
  }

  bool solve(Values /*beta*/, std::span<double> step) override {
    const Table products = design_.crossProducts(rows_, information_);
    if (scale_ == 0) scale_ = products(0, 0);
    std::ranges::copy(NormalSystem(products.copy()).solve(score_), step.begin());
    return std::isfinite(dot(step, step));
  }

  // Beside the first information, so that the steps end when separated rows have no more to give.
  double squaredLength(Values /*step*/, double decrement) const override { return decrement / scale_; }

 private:
  const Dataset& data_;
  const LinearDesign& design_;
  const LinearDesign::Rows& rows_;
  Family family_;
  Column information_;
  Column score_;
  double scale_ = 0;
};

}  // namespace

MeanAt::MeanAt(Family family, double eta) : mean(eta), variance(1) {
  if (family == Family::gaussian) return;
  const MeanAndVariance moments = momentsAt(family, splat(eta));
  mean = moments.mean[0];
  variance = moments.variance[0];
}

LinearFit::LinearFit(const Dataset& data, std::span<const int> factors, Family family)
    : design_(data.x, data.weights, factors), family_(family) {
  const LinearDesign::Rows rows = design_.encode(data.x);
  system_ = NormalSystem(design_.crossProducts(rows, data.weights));
  const Moments response = momentsOf(data.y, data.weights);
  if (family == Family::gaussian) {
    Column weighted(data.size());
    for (std::size_t row = 0; row < data.size(); ++row)
      weighted[row] = data.weight(row) * response.standardise(data.y[row]);
    coefficients_ = system_.solve(design_.sums(rows, weighted));
    for (double& coefficient : coefficients_) coefficient *= response.spread;
    coefficients_[0] += response.mean;
    return;
  }

  const double maxMean = family == Family::binomial ? 1 - nearlyCertain : infinity;
  coefficients_ = Column(design_.size(), 0.0);
  coefficients_[0] = link(family, std::clamp(response.mean, nearlyCertain, maxMean));
  Likelihood likelihood(data, design_, rows, family);
  // Under separation there is no maximum, and the last step's fit is as good as any.
  if (response.spread > 0) maximiseByIrls(likelihood, coefficients_);
}

Column LinearFit::linearPredictor(const Table& locations) const {
  return design_.evaluate(design_.encode(locations), coefficients_);
}

Column LinearFit::predict(const Table& locations) const {
  Column values = linearPredictor(locations);
  for (double& value : values) value = MeanAt(family_, value).mean;
  return values;
}

double LinearFit::effectOf(int column, double x) const {
  const LinearDesign::Part& part = design_.parts()[column];
  return coefficients_[part.first] * part.termAt(x);
}

bool canFitLine(double rows, double terms) {
  return terms <= std::min(maxTerms, maxTermsPerRow * rows);
}

}  // namespace kernreg
