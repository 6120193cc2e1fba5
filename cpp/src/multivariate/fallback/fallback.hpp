#pragma once

#include "multivariate/fallback/support.hpp"
#include "multivariate/fallback/supported_share.hpp"

namespace kernreg {

// Draws a flexible model's estimate towards the linear fit, as far as the data do not support more:
//
//   line(x) + share × trust(x) × (model(x) − line(x))
class Fallback {
 public:
  // What the model must say of itself.
  struct Model {
    // Its own coordinates of some locations, and its length scale along each of the first of them.
    FunctionRef<Table(const Table& locations)> coordinates;
    Values scales;
    // Its estimates if it had only the `training` rows, but the same tuning.
    FunctionRef<Column(Dataset training, const Table& locations)> refit;
    // The linear fit of counts grows without limit, and is held to this.
    double maxMean = infinity;
  };

  Fallback(const Dataset& data, const ShareOptions& options, const Model& model);

  double share() const { return share_; }
  // Overwrites the model's estimates at some locations, which it sees at `coordinates`. NaN stays NaN.
  // `nearness`, if given, multiplies the trust.
  void apply(const Table& locations, const Table& coordinates, std::span<double> estimates,
             Values nearness = {}) const;

 private:
  // The line and the support come from `outline`, which stands for the rows.
  Fallback(const Dataset& data, const Dataset& outline, const ShareOptions& options, const Model& model);

  LinearFit line_;
  Support support_;
  double maxMean_;
  double share_;
};

}  // namespace kernreg
