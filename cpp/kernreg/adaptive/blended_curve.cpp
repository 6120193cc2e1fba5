#include "kernreg/adaptive/blended_curve.hpp"

#include <cmath>
#include <numbers>

#include "kernreg/adaptive/constants.hpp"

namespace kernreg::adaptive {
namespace {

// The derivative of `order` of u (1 − u)ᵖ: a bend that leaves one end of a chord with slope 1 and dies away.
// At p = 2 it is Hermite's cubic.
double bend(double u, double power, int order) {
  const double rest = 1 - u;
  const double decay = power > 2 ? exponential((power - 2) * std::log(rest)) : 1;
  if (order == 0) return decay * u * rest * rest;
  if (order == 1) return decay * rest * (rest - power * u);
  return decay * power * ((power + 1) * u - 2);
}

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

BlendedCurve::BlendedCurve(const Model& model, double adjust, int derivative)
    : model_(model),
      adjust_(adjust),
      derivative_(derivative),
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
    double spacing =
        std::min(knotSpacing * knot.bandwidth / adjust * step, axes[0].scaleAt(run) / fewestKnots);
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
  Pair carries{};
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
    carries += shares[1] * (std::abs(fit.derivative(1)) + 1e-100) * Pair{slopeCarry * fit.spread(), 1};
    knot.leveragePerWeight +=
        shares[0] * fit.leveragePerWeight() * design.fitWeight[run] / design.runs.weight[run];
  });
  knot.carry = carries[0] / carries[1];
  return knot;
}

Knot BlendedCurve::restrained(const Knot& knot) const {
  // The last term is the fit's own rounding.
  const double allowed = mostOvershoot * ofY_.length() + 1e-9;
  const double value = knot.derivatives[0];
  const double excess = value - std::clamp(value, ofY_.least - allowed, ofY_.greatest + allowed);
  if (!(std::abs(excess) > 0)) return knot;
  const double mean = fitKnot(knot.run, 1).derivatives[0];
  return fitKnot(knot.run, excess / (value - mean));
}

RunRange BlendedCurve::addKnotWeights(const Knot& knot, int order, Pair* weights) const {
  RunRange range{knot.run, knot.run + 1};
  forEachFit(knot, [&](const LocalQuintic& fit, const Shares& shares) {
    fit.addWeights(order, loadPair(&shares[order]), weights);
    range = {std::min(range.first, fit.first()), std::max(range.end, fit.end())};
  });
  return range;
}

Place BlendedCurve::locate(double x) const {
  const int last = static_cast<int>(knots_.size()) - 1;
  if (!(x > knots_[0].x)) return {0, 0, 0, x - knots_[0].x};
  if (x >= knots_[last].x) return {last, last, 0, x - knots_[last].x};
  const auto* next =
      std::partition_point(knots_.begin(), knots_.end(), [x](const Knot& knot) { return knot.x <= x; });
  const int right = static_cast<int>(next - knots_.begin());
  return {right - 1, right, (x - next[-1].x) / (next->x - next[-1].x), 0};
}

// How soon one knot's slope fades on the way to the other.
double BlendedCurve::bendPower(const Knot& left, const Knot& right, bool ofLeft) const {
  const Knot& knot = ofLeft ? left : right;
  const double width = right.x - left.x;
  double power = width / knot.carry;
  if (right.run == left.run + 1) {
    const auto [low, high] = std::minmax(left.derivatives[0], right.derivatives[0]);
    const double straying = knot.derivatives[1] * width - (right.derivatives[0] - left.derivatives[0]);
    const double swing = std::max(high - low, std::sqrt(model_.design.varianceOfY));
    const double inside = (straying > 0) == ofLeft ? ofY_.greatest - high : low - ofY_.least;
    const double room = std::max(0.0, inside + mostBridgeOvershoot * ofY_.length());
    // A bend of power p leaves the chord by less than its straying over e p.
    power = std::max(power,
                     std::abs(straying) / (std::min(mostStraying * swing, std::numbers::e * room) + 1e-300));
  }
  return std::clamp(power, 2.0, 1e12);
}

BlendedCurve::Stencil BlendedCurve::stencilAt(const Place& place) const {
  if (place.left == place.right) {
    // Beyond the data the curve is a line.
    if (derivative_ == 0) return {0, Pair{1, place.beyond}, Pair{}};
    return {derivative_, Pair{derivative_ == 1 || place.beyond == 0 ? 1.0 : 0.0, 0}, Pair{}};
  }

  // Across a gap nothing was fitted, so derivatives are those of the bridge that the curve itself takes.
  const Knot& left = knots_[place.left];
  const Knot& right = knots_[place.right];
  const double width = right.x - left.x;
  const double u = place.fraction;
  const bool inGap = u > 0 && width > gapWidth * std::min(left.bandwidth, right.bandwidth);
  const int order = inGap ? derivative_ : 0;

  const double leftBend = bend(u, bendPower(left, right, true), order);
  const double rightBend = bend(1 - u, bendPower(left, right, false), order) * (order == 1 ? 1 : -1);
  const double chord = order == 0 ? u : order == 1 ? 1 : 0;
  const double ofRise = chord - leftBend - rightBend;
  const double scale = integerPower(1 / width, order);
  return {derivative_ - order, scale * Pair{(order == 0 ? 1 : 0) - ofRise, width * leftBend},
          scale * Pair{ofRise, width * rightBend}};
}

double BlendedCurve::at(double x) const {
  // One distinct x has no slope.
  if (knots_.size() == 1 && derivative_ > 0) return notANumber;
  const Place place = locate(x);
  const Stencil stencil = stencilAt(place);
  return laneSum(stencil.left * loadPair(&knots_[place.left].derivatives[stencil.order]) +
                 stencil.right * loadPair(&knots_[place.right].derivatives[stencil.order]));
}

double BlendedCurve::bandwidthAt(double x) const {
  const Place place = locate(x);
  return mix(knots_[place.left].bandwidth, knots_[place.right].bandwidth, place.fraction);
}

double BlendedCurve::leveragePerWeightAt(double x) const {
  const Place place = locate(x);
  return mix(knots_[place.left].leveragePerWeight, knots_[place.right].leveragePerWeight, place.fraction);
}

Column BlendedCurve::atRuns() const {
  Column values = model_.design.runs.x.copy();
  for (double& value : values) value = at(value);
  return values;
}

Column BlendedCurve::weightsAt(double x) const {
  const Place place = locate(x);
  const Stencil stencil = stencilAt(place);
  const int size = model_.design.runs.size();
  Column weights(size, 0.0);
  for (const bool isLeft : {true, false}) {
    Buffer<Pair> ofKnot(size, Pair{});
    addKnotWeights(knots_[isLeft ? place.left : place.right], stencil.order, ofKnot.data());
    for (int run = 0; run < size; ++run)
      weights[run] += laneSum((isLeft ? stencil.left : stencil.right) * ofKnot[run]);
  }
  return weights;
}

}  // namespace kernreg::adaptive
