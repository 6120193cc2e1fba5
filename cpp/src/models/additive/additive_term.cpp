#include "models/additive/additive_term.hpp"

#include <cmath>

#include "data/mass.hpp"
#include "multivariate/linear/linear_algebra.hpp"

namespace kernreg::models {
namespace {

// Each term is fitted several times, so with many rows it starts on coarser bins than a lone curve would. The
// estimator refines them if the curve needs it.
double finenessFor(std::size_t rows) {
  return std::clamp(std::sqrt(5000 / static_cast<double>(rows)), 0.3, 1.0);
}

// A count of days or months has even steps and about as many rows at each. A rounded measurement has the
// first but not the second.
bool looksLikeTime(const SortedSample& sample) {
  constexpr std::size_t minPoints = 36;
  if (sample.points() < minPoints) return false;
  Column steps(std::min<std::size_t>(sample.points() - 1, 1000));
  for (std::size_t k = 0; k < steps.size(); ++k) steps[k] = sample.x[k + 1] - sample.x[k];
  const double usual = median(steps);
  const auto even =
      std::ranges::count_if(steps, [&](double step) { return std::abs(step - usual) < 0.15 * usual; });
  if (static_cast<double>(even) < 0.7 * static_cast<double>(steps.size())) return false;
  for (std::size_t point = 0; point < sample.points(); ++point) {
    const double place = (sample.x[point] - sample.x[0]) / sample.xExtent.length();
    if (std::abs(sample.countBefore(point) / sample.count() - place) > 0.08) return false;
  }
  return true;
}

Sample sampleOf(Values x, Values clusters) {
  OptionalColumns columns;
  columns.cluster = Column(clusters);
  return {Column(x), Column(x.size(), 0.0), {}, WeightType::relative, std::move(columns)};
}

}  // namespace

AdditiveTerm::AdditiveTerm(Values x, Values weights, const Options& options)
    : sample_(std::make_unique<SortedSample>(sampleOf(x, options.clusters))),
      weights_(weights),
      adjust_(options.adjust),
      allowHuber_(options.allowHuber),
      mayBeCorrelated_(options.isTime || looksLikeTime(*sample_)),
      extent_(sample_->xExtent) {}

void AdditiveTerm::choose(Values partialResiduals, bool isOnlyTerm) {
  SortedSample& sample = *sample_;
  sample.y = gather(partialResiduals, sample.inputRow);
  sample.w = extentOf(weights_).length() > 0 ? gather(weights_, sample.inputRow) : Column();
  curve_.reset();
  // Along any column but time, the other terms' misfit would pass for serial noise.
  // What a local line misses, backfitting would hand on to the other terms.
  model_ = std::make_unique<adaptive::Model>(
      adaptive::fitModel({sample.x, sample.firstRow, sample.y, sample.w, {}, {}, sample.clusters},
                         {.allowCorrelation = mayBeCorrelated_,
                          .allowHuber = allowHuber_,
                          .withLocalLines = isOnlyTerm,
                          .fineness = finenessFor(sample.rows)}));
  sample.y = {};

  ownWeights_ = Column(model_->weights.size());
  for (std::size_t row = 0; row < ownWeights_.size(); ++row)
    ownWeights_[sample.inputRow[row]] = model_->weights[row];
  model_->weights = {};
  seatRows();
}

void AdditiveTerm::seatRows() {
  const SortedSample& sample = *sample_;
  const adaptive::Bins& bins = model_->design.bins;
  const std::uint32_t last = bins.size() - 1;
  seats_ = Buffer<Seat>(sample.rows);
  shares_ = Column(bins.size(), 0.0);
  std::uint32_t bin = 0;
  for (std::size_t point = 0; point < sample.points(); ++point) {
    const double x = bins.scale * sample.x[point];
    while (bin < last && bins.lastX[bin] < x) ++bin;
    const std::uint32_t left = bin > 0 && (x < bins.x[bin] || bin == last) ? bin - 1 : bin;
    const double fraction = (x - bins.x[left]) / (bins.x[left + 1] - bins.x[left]);
    for (std::size_t row = sample.firstRow[point]; row < sample.firstRow[point + 1]; ++row) {
      seats_[sample.inputRow[row]] = {bin, left, fraction};
      shares_[left] += (1 - fraction) * sample.weight(row);
      shares_[left + 1] += fraction * sample.weight(row);
    }
  }
  for (double& share : shares_) share /= static_cast<double>(sample.rows);
}

Column AdditiveTerm::smooth(Values partialResiduals) {
  adaptive::Bins& bins = model_->design.bins;
  const Values weights = ownWeights_.empty() ? weights_ : ownWeights_;
  Buffer<Mass> masses(bins.size(), Mass{});
  for (std::size_t row = 0; row < seats_.size(); ++row)
    masses[seats_[row].bin] += Mass::ofRow(weights[row], partialResiduals[row]);
  for (int bin = 0; bin < bins.size(); ++bin) bins.y[bin] = masses[bin].meanY();

  curve_ = std::make_unique<adaptive::AveragedCurve>(*model_, adjust_, 0);
  Column values = curve_->atBins();
  centre_ = dot(shares_, values);
  for (double& value : values) value -= centre_;
  return values;
}

void AdditiveTerm::addTo(std::span<double> rows, double factor, Values atBins) const {
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const Seat& seat = seats_[row];
    rows[row] += factor * mix(atBins[seat.left], atBins[seat.left + 1], seat.fraction);
  }
}

Column AdditiveTerm::atRows() const {
  Column values(seats_.size(), -centre_);
  addTo(values, 1, curve_->atBins());
  return values;
}

double AdditiveTerm::at(double x) const {
  // In the curve's units. Farther out, two terms could overflow in opposite directions.
  constexpr double farthest = 1e100;
  return curve_->at(std::clamp(scale() * x, -farthest, farthest)) - centre_;
}

double AdditiveTerm::df() const {
  const adaptive::Bins& bins = model_->design.bins;
  double trace = 0;
  for (int bin = 0; bin < bins.size(); ++bin)
    trace += bins.weight[bin] * curve_->leveragePerWeightAt(bins.x[bin]);
  // Beside a vast weight, rounding can carry the trace past the number of bins.
  return std::min(std::max(0.0, trace - 1), bins.size() - 1.0);
}

void AdditiveTerm::releaseRows() {
  sample_.reset();
  weights_ = {};
  seats_ = {};
  ownWeights_ = {};
}

}  // namespace kernreg::models
