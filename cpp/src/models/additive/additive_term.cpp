#include "models/additive/additive_term.hpp"

#include <cmath>

#include "data/mass.hpp"
#include "models/shared/linear_algebra.hpp"

namespace kernreg::models {
namespace {

// Each term is fitted several times, so with many rows it starts on coarser runs than a lone curve would. The
// estimator refines them if the curve needs it.
double finenessFor(std::size_t rows) {
  return std::clamp(std::sqrt(5000 / static_cast<double>(rows)), 0.3, 1.0);
}

}  // namespace

AdditiveTerm::AdditiveTerm(Values x, Values weights, double adjust)
    : sample_(std::make_unique<SortedSample>(Sample(
          Column(x), Column(x.size(), 0.0), extentOf(weights).length() > 0 ? Column(weights) : Column()))),
      weights_(weights),
      adjust_(adjust),
      extent_(sample_->xExtent) {}

void AdditiveTerm::choose(Values partialResiduals) {
  SortedSample& sample = *sample_;
  sample.y = gather(partialResiduals, sample.inputRow);
  curve_.reset();
  // Neighbours along one column are not neighbours in time, and the other terms' misfit is no serial noise.
  model_ = std::make_unique<adaptive::Model>(
      adaptive::fitModel({sample.x, sample.firstRow, sample.y, sample.w, {}, {}},
                         {.allowCorrelation = false, .fineness = finenessFor(sample.rows)}));
  sample.y = {};

  ownWeights_ = Column(model_->weights.size());
  for (std::size_t row = 0; row < ownWeights_.size(); ++row)
    ownWeights_[sample.inputRow[row]] = model_->weights[row];
  model_->weights = {};
  seatRows();
}

void AdditiveTerm::seatRows() {
  const SortedSample& sample = *sample_;
  const adaptive::Runs& runs = model_->design.runs;
  const std::uint32_t last = runs.size() - 1;
  seats_ = Buffer<Seat>(sample.rows);
  shares_ = Column(runs.size(), 0.0);
  std::uint32_t run = 0;
  for (std::size_t point = 0; point < sample.points(); ++point) {
    const double x = runs.scale * sample.x[point];
    while (run < last && runs.lastX[run] < x) ++run;
    const std::uint32_t left = run > 0 && (x < runs.x[run] || run == last) ? run - 1 : run;
    const double fraction = (x - runs.x[left]) / (runs.x[left + 1] - runs.x[left]);
    for (std::size_t row = sample.firstRow[point]; row < sample.firstRow[point + 1]; ++row) {
      seats_[sample.inputRow[row]] = {run, left, fraction};
      shares_[left] += (1 - fraction) * sample.weight(row);
      shares_[left + 1] += fraction * sample.weight(row);
    }
  }
  for (double& share : shares_) share /= static_cast<double>(sample.rows);
}

Column AdditiveTerm::smooth(Values partialResiduals) {
  adaptive::Runs& runs = model_->design.runs;
  const Values weights = ownWeights_.empty() ? weights_ : ownWeights_;
  Buffer<Mass> masses(runs.size(), Mass{});
  for (std::size_t row = 0; row < seats_.size(); ++row)
    masses[seats_[row].run] += Mass::ofRow(weights[row], partialResiduals[row]);
  for (int run = 0; run < runs.size(); ++run) runs.y[run] = masses[run].meanY();

  curve_ = std::make_unique<adaptive::BlendedCurve>(*model_, adjust_, 0);
  Column values = curve_->atRuns();
  centre_ = dot(shares_, values);
  for (double& value : values) value -= centre_;
  return values;
}

void AdditiveTerm::addTo(std::span<double> rows, double factor, Values atRuns) const {
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const Seat& seat = seats_[row];
    rows[row] += factor * mix(atRuns[seat.left], atRuns[seat.left + 1], seat.fraction);
  }
}

double AdditiveTerm::at(double x) const {
  // In the curve's units. Farther out, two terms could overflow in opposite directions.
  constexpr double farthest = 1e100;
  return curve_->at(std::clamp(scale() * x, -farthest, farthest)) - centre_;
}

double AdditiveTerm::df() const {
  const adaptive::Runs& runs = model_->design.runs;
  double trace = 0;
  for (int run = 0; run < runs.size(); ++run)
    trace += runs.weight[run] * curve_->leveragePerWeightAt(runs.x[run]);
  // Beside a vast weight, rounding can carry the trace past the number of runs.
  return std::min(std::max(0.0, trace - 1), runs.size() - 1.0);
}

void AdditiveTerm::releaseRows() {
  sample_.reset();
  weights_ = {};
  seats_ = {};
  ownWeights_ = {};
}

}  // namespace kernreg::models
