// How an AveragedCurve places and fits its knots.

#include <cmath>
#include <numbers>

#include "estimators/adaptive/averaged_curve.hpp"
#include "estimators/adaptive/constants.hpp"

namespace kernreg::adaptive {

AveragedCurve::AveragedCurve(const Model& model, double adjust, int derivative)
    : model_(model), adjust_(adjust), derivative_(derivative), ofY_(extentOf(model.design.bins.y)) {
  const std::vector<int> bins = knotBins();
  knots_ = Buffer<Knot>(bins.size());
  for (std::size_t k = 0; k < bins.size(); ++k) knots_[k] = restrained(fitKnot(bins[k]));
  if (!model.design.bins.areOnCircle()) return;
  // The first knot again, a turn later, closes the curve.
  knots_.resize(bins.size() + 1);
  knots_[bins.size()] = knots_[0];
  knots_[bins.size()].x += model.design.bins.period;
}

std::vector<int> AveragedCurve::knotBins() const {
  const Design& design = model_.design;
  // Knots move only when `adjust` crosses one of a few steps, so that a slider moves the curve smoothly.
  const double step = std::ldexp(1.0, std::ilogb(adjust_ * std::numbers::pi / 2));
  Column spacings(design.bins.size());
  for (int bin = 0; bin < design.bins.size(); ++bin) {
    // A curve that is straight along a warped axis still bends in x.
    const Axis& warped = design.axes.back();
    double length =
        std::min(step * model_.average.bandwidths[bin], design.axes[0].scaleAt(bin) / (2 * minKnots));
    if (warped.warp) length = std::min(length, warped.stretch(design.bins.x[bin]) / 2);
    spacings[bin] = knotSpacing * length;
  }
  return placeKnots(design.bins.x, spacings);
}

void AveragedCurve::forEachFit(const Knot& knot,
                               FunctionRef<void(const LocalPolynomial&, const Shares&)> visit) const {
  const Design& design = model_.design;
  const double rank = design.bins.rank(knot.bin);
  // Cp has judged only the components' values. An end's slope goes on beyond the data, so there each
  // component counts as well by the precision of its slope.
  const bool atEnd = !design.bins.areOnCircle() && (knot.bin == 0 || knot.bin + 1 == design.bins.size());
  const auto slopePrecision = [&](const Component& component) {
    const double width = component.bandwidths[knot.bin] * design.axes[component.axis].stretch(knot.x);
    return square(std::min(width / design.axes[0].scaleAt(knot.bin), 0.5)) + 1e-300;
  };
  double meanPrecision = 0;
  if (atEnd) {
    for (const Component& component : model_.average.components)
      meanPrecision += component.weightAt(rank) * slopePrecision(component);
  }

  for (const Component& component : model_.average.components) {
    const double share = (1 - knot.levelShare) * component.weightAt(rank);
    if (share == 0) continue;
    const double ofSlope = atEnd ? share * (slopePrecision(component) / meanPrecision) : share;
    const double bandwidth = adjust_ * component.bandwidths[knot.bin];
    const Axis& axis = design.axes[component.axis];
    const LocalPolynomial fit(design, axis, knot.bin, bandwidth, component.degree);
    if (component.degree == 1 && derivative_ > 0) {
      // A local line has no curvature to give, so a quintic as smooth gives it.
      visit(fit, {share, ofSlope, 0, 0});
      visit(LocalPolynomial(design, axis, knot.bin, bandwidth, maxDegree), {0, 0, share, share});
    } else {
      visit(fit, {share, ofSlope, share, share});
    }
  }
  if (const double share = knot.levelShare; share > 0) {
    visit(LocalPolynomial(design, design.axes[0], knot.bin, knot.bandwidth, 0), {share, share, share, share});
  }
}

Knot AveragedCurve::fitKnot(int bin, double levelShare) const {
  const Design& design = model_.design;
  Knot knot{bin, design.bins.x[bin], {}, adjust_ * model_.average.bandwidths[bin], 0, 0, levelShare, 0};
  Shares totals{};
  Double2 carries{};
  forEachFit(knot, [&](const LocalPolynomial& fit, const Shares& shares) {
    // West's update of a weighted mean and variance.
    for (int order = 0; order <= derivative_ + 1; ++order) {
      const double share = shares[order];
      if (share == 0) continue;
      totals[order] += share;
      const double difference = fit.derivative(order) - knot.derivatives[order];
      knot.derivatives[order] += share / totals[order] * difference;
      if (order == derivative_) knot.disagreement += share * (1 - share / totals[order]) * square(difference);
    }
    // A steep slope from a narrow window must not be carried as far as a gentle one from a wide window.
    carries += shares[1] * (std::abs(fit.derivative(1)) + 1e-100) * Double2{slopeCarry * fit.spread(), 1};
    knot.leveragePerWeight +=
        shares[0] * fit.leveragePerWeight() * design.fitWeight[bin] / design.bins.weight[bin];
  });
  knot.carry = carries[0] / carries[1];
  return knot;
}

Knot AveragedCurve::restrained(const Knot& knot) const {
  // The last term is the fit's own rounding.
  const double allowed = maxOvershoot * ofY_.length() + 1e-14;
  const double value = knot.derivatives[0];
  const double excess = value - std::clamp(value, ofY_.min - allowed, ofY_.max + allowed);
  if (!(std::abs(excess) > 0)) return knot;
  const double mean = fitKnot(knot.bin, 1).derivatives[0];
  return fitKnot(knot.bin, excess / (value - mean));
}

BinRange AveragedCurve::addKnotWeights(const Knot& knot, int order, Double2* weights) const {
  BinRange range{knot.bin, knot.bin + 1};
  forEachFit(knot, [&](const LocalPolynomial& fit, const Shares& shares) {
    fit.addWeights(order, load2(&shares[order]), weights);
    range = {std::min(range.first, fit.first()), std::max(range.end, fit.end())};
  });
  return range;
}

}  // namespace kernreg::adaptive
