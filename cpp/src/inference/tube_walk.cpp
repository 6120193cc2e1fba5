#include "inference/tube_walk.hpp"

#include <cmath>

#include "inference/tube.hpp"
#include "numerics/numbers.hpp"

namespace kernreg {

TubeWalk::TubeWalk(std::size_t bins, const IntervalOptions& options) : options_(options) {
  if (options.method == IntervalOptions::Method::bootstrap) bootstrap_.emplace(bins, options.seed);
}

bool TubeWalk::isNeededFor(const IntervalOptions& options) {
  return options.kind == IntervalOptions::Kind::simultaneous ||
         options.method == IntervalOptions::Method::bootstrap;
}

double TubeWalk::step(std::size_t first, Column weights) {
  double squares = 0;
  for (const double weight : weights) squares += square(weight);
  if (!(squares > 0)) return 1;
  for (double& weight : weights) weight /= std::sqrt(squares);

  const std::size_t end = first + weights.size();
  if (!direction_.empty()) {
    double cosine = 0;
    for (std::size_t bin = std::max(first, first_); bin < std::min(end, first_ + direction_.size()); ++bin)
      cosine += weights[bin - first] * direction_[bin - first_];
    length_ += stepAlongTube(cosine);
  }
  first_ = first;
  direction_ = std::move(weights);
  return bootstrap_ ? bootstrap_->resample(first, end, [&](int bin) { return direction_[bin - first]; }) : 1;
}

double TubeWalk::criticalValue(double residualDf) const {
  const bool simultaneous = options_.kind == IntervalOptions::Kind::simultaneous;
  if (bootstrap_ && simultaneous)
    return bootstrap_->simultaneousCriticalValue(options_.level, residualDf, length_);
  return kernreg::criticalValue(options_.level, residualDf, simultaneous ? length_ : 0);
}

}  // namespace kernreg
