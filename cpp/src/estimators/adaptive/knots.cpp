// How a BlendedCurve places and fits its knots.

#include <cmath>

#include "estimators/adaptive/blended_curve.hpp"
#include "estimators/adaptive/constants.hpp"

namespace kernreg::adaptive {
namespace {

double blendedBandwidth(const Model& model, int run) {
  const Runs& runs = model.design.runs;
  double logarithm = 0;
  for (const Member& member : model.blend) {
    const double share = member.shareAt(runs.rank(run));
    if (share == 0) continue;
    logarithm +=
        share * std::log(member.bandwidths[run] * model.design.axes[member.axis].stretch(runs.x[run]));
  }
  return exponential(logarithm);
}

}  // namespace

BlendedCurve::BlendedCurve(const Model& model, double adjust, int derivative, bool withLeverage)
    : model_(model),
      adjust_(adjust),
      derivative_(derivative),
      withLeverage_(withLeverage),
      ofY_(extentOf(model.design.runs.y)),
      knots_(model.design.runs.size()) {
  const Runs& runs = model.design.runs;
  const auto& axes = model.design.axes;
  // Knots move only when `adjust` crosses one of a few steps, so that a slider moves the curve smoothly.
  const double step = std::ldexp(1.0, std::ilogb(adjust * 1.57));
  std::size_t count = 0;
  for (int run = 0; run < runs.size();) {
    const Knot knot = restrained(fitKnot(run));
    knots_[count++] = knot;
    double spacing = std::min(knotSpacing * knot.bandwidth / adjust * step, axes[0].scaleAt(run) / minKnots);
    if (model.design.axisCount > 1) spacing = std::min(spacing, logKnotSpacing * axes[1].stretch(knot.x));
    ++run;
    while (run + 1 < runs.size() && runs.x[run + 1] - knot.x <= spacing) ++run;
  }
  knots_.truncate(count);
}

void BlendedCurve::forEachFit(const Knot& knot,
                              FunctionRef<void(const LocalQuintic&, const Shares&)> visit) const {
  const Design& design = model_.design;
  const double rank = design.runs.rank(knot.run);
  // The blend has judged only the members' values. An end's slope goes on beyond the data, so there each
  // member counts as well by the precision of its slope.
  const bool atEnd = knot.run == 0 || knot.run + 1 == design.runs.size();
  const auto slopePrecision = [&](const Member& member) {
    const double width = member.bandwidths[knot.run] * design.axes[member.axis].stretch(knot.x);
    return square(std::min(width / design.axes[0].scaleAt(knot.run), 0.5)) + 1e-300;
  };
  double meanPrecision = 0;
  if (atEnd) {
    for (const Member& member : model_.blend) meanPrecision += member.shareAt(rank) * slopePrecision(member);
  }

  for (const Member& member : model_.blend) {
    const double share = (1 - knot.levelShare) * member.shareAt(rank);
    if (share == 0) continue;
    const double ofSlope = atEnd ? share * (slopePrecision(member) / meanPrecision) : share;
    const double bandwidth = adjust_ * member.bandwidths[knot.run];
    visit(LocalQuintic(design, design.axes[member.axis], knot.run, bandwidth, member.level),
          {share, ofSlope, share, share});
  }
  if (const double share = knot.levelShare; share > 0) {
    visit(LocalQuintic(design, design.axes[0], knot.run, knot.bandwidth, true), {share, share, share, share});
  }
}

Knot BlendedCurve::fitKnot(int run, double levelShare) const {
  const Design& design = model_.design;
  Knot knot{run, design.runs.x[run], {}, adjust_ * blendedBandwidth(model_, run), 0, 0, levelShare, 0};
  Shares totals{};
  Double2 carries{};
  forEachFit(knot, [&](const LocalQuintic& fit, const Shares& shares) {
    // West's update of a weighted mean and variance.
    for (int order = 0; order <= derivative_ + 1; ++order) {
      const double share = shares[order];
      totals[order] += share;
      const double difference = fit.derivative(order) - knot.derivatives[order];
      knot.derivatives[order] += share / totals[order] * difference;
      if (order == derivative_) knot.disagreement += share * (1 - share / totals[order]) * square(difference);
    }
    // A steep slope from a narrow window must not be carried as far as a gentle one from a wide window.
    carries += shares[1] * (std::abs(fit.derivative(1)) + 1e-100) * Double2{slopeCarry * fit.spread(), 1};
    if (!withLeverage_) return;
    knot.leveragePerWeight +=
        shares[0] * fit.leveragePerWeight() * design.fitWeight[run] / design.runs.weight[run];
  });
  knot.carry = carries[0] / carries[1];
  return knot;
}

Knot BlendedCurve::restrained(const Knot& knot) const {
  // The last term is the fit's own rounding.
  const double allowed = maxOvershoot * ofY_.length() + 1e-9;
  const double value = knot.derivatives[0];
  const double excess = value - std::clamp(value, ofY_.min - allowed, ofY_.max + allowed);
  if (!(std::abs(excess) > 0)) return knot;
  const double mean = fitKnot(knot.run, 1).derivatives[0];
  return fitKnot(knot.run, excess / (value - mean));
}

RunRange BlendedCurve::addKnotWeights(const Knot& knot, int order, Double2* weights) const {
  RunRange range{knot.run, knot.run + 1};
  forEachFit(knot, [&](const LocalQuintic& fit, const Shares& shares) {
    fit.addWeights(order, load2(&shares[order]), weights);
    range = {std::min(range.first, fit.first()), std::max(range.end, fit.end())};
  });
  return range;
}

}  // namespace kernreg::adaptive
