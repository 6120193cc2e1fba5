#pragma once

#include <memory>

#include "data/sorted_sample.hpp"
#include "estimators/adaptive/averaged_curve.hpp"

namespace kernreg::models {

// One column's curve in an additive model. `choose` lets the adaptive estimator pick its bandwidths; until
// the next choice it is a linear smoother, known by its values at the estimator's bins of neighbouring rows.
class AdditiveTerm {
 public:
  struct Options {
    double adjust = 1;  // multiplies the bandwidths
    Values clusters = {};
    bool allowHuber = true;
    bool isTime = false;  // if not, it may still look like one
  };

  // The weights are positive with mean 1, and must outlive the term. They may change before each choice.
  AdditiveTerm(Values x, Values weights, const Options& options);
  AdditiveTerm(const AdditiveTerm&) = delete;

  // Chooses the smoother that suits these values, one a row. The term must be smoothed before it is read.
  void choose(Values partialResiduals, bool isOnlyTerm);
  // Smooths them, centres the curve on the rows, and returns it at the bins.
  Column smooth(Values partialResiduals);
  // Adds a multiple of a curve, given at the bins, to each row's value.
  void addTo(std::span<double> rows, double factor, Values atBins) const;

  // Takes a constant from the last smooth.
  void lowerBy(double amount) { centre_ += amount; }

  // The last smooth.
  double at(double x) const;
  Column atRows() const;
  double bandwidthAt(double x) const { return curve_->bandwidthAt(scale() * x) / scale(); }
  const adaptive::AveragedCurve& curve() const { return *curve_; }
  // What x is multiplied by to give the curve's own units.
  double scale() const { return model_->design.bins.scale; }
  // Not counting the constant, which the intercept takes.
  double df() const;
  Extent extent() const { return extent_; }

  // Frees all that grows with the rows. The last smooth can still be read.
  void releaseRows();

 private:
  // A row belongs to `bin`, and lies this `fraction` of the way from bin `left` to the next.
  struct Seat {
    std::uint32_t bin;
    std::uint32_t left;
    double fraction;
  };

  void seatRows();

  std::unique_ptr<SortedSample> sample_;
  Values weights_;
  double adjust_;
  bool allowHuber_;
  bool mayBeCorrelated_;
  Extent extent_;

  std::unique_ptr<adaptive::Model> model_;
  Buffer<Seat> seats_;
  Column ownWeights_;  // by row, if the estimator has reweighted them
  Column shares_;      // of each bin's value in the mean over the rows
  std::unique_ptr<adaptive::AveragedCurve> curve_;
  double centre_ = 0;
};

}  // namespace kernreg::models
