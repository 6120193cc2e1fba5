#include "estimators/adaptive/averaged_curve.hpp"

#include <cmath>

#include "estimators/adaptive/constants.hpp"
#include "numerics/search.hpp"

namespace kernreg::adaptive {
namespace {

// The derivative of `order` of u (1 − u)ᵖ: a bend that leaves one end of a chord with slope 1 and dies away.
// At p = 2 it is Hermite's cubic.
double bend(double u, double power, int order) {
  const double rest = 1 - u;
  const double decay = power > 2 ? exponential((power - 2) * std::log1p(-u)) : 1;
  if (order == 0) return decay * u * rest * rest;
  if (order == 1) return decay * rest * (rest - power * u);
  return decay * power * ((power + 1) * u - 2);
}

}  // namespace

Place AveragedCurve::locate(double x) const {
  const int last = static_cast<int>(knots_.size()) - 1;
  if (const double period = model_.design.bins.period; period > 0)
    x = std::clamp(x - period * std::floor((x - knots_[0].x) / period), knots_[0].x, knots_[last].x);
  if (!(x > knots_[0].x)) return {0, 0, 0, x - knots_[0].x};
  if (x >= knots_[last].x) return {last, last, 0, x - knots_[last].x};
  hint_ = partitionPointNear(hint_, knots_.size(), [&](std::size_t k) { return knots_[k].x <= x; });
  const int right = static_cast<int>(hint_);
  const Knot& left = knots_[right - 1];
  return {right - 1, right, (x - left.x) / (knots_[right].x - left.x), 0};
}

// How soon one knot's slope fades on the way to the other.
double AveragedCurve::bendPower(const Knot& left, const Knot& right, bool ofLeft) const {
  const Knot& knot = ofLeft ? left : right;
  const double width = right.x - left.x;
  double power = width / knot.carry;
  if (right.bin == (left.bin + 1) % model_.design.bins.size()) {
    // It may not carry the curve past the far end's value by more than noise, unless the slope there leads
    // back.
    const double slope = knot.derivatives[1];
    const double direction = slope > 0 ? 1 : -1;
    const double rise = std::max(0.0, direction * (right.derivatives[0] - left.derivatives[0]));
    const double comeback = std::max(0.0, -direction * (ofLeft ? right : left).derivatives[1] * width);
    const double room =
        rise +
        std::min(comeback + std::sqrt(model_.noise.rowVariance[knot.bin]), maxOvershoot * ofY_.length()) +
        1e-300;
    power = std::max(power, std::abs(slope) * width / room);
  }
  return std::clamp(power, 2.0, 1e300);
}

AveragedCurve::Stencil AveragedCurve::stencilAt(const Place& place) const {
  if (place.left == place.right) {
    // Beyond the data the curve is a line.
    if (derivative_ == 0) return {0, Double2{1, place.beyond}, Double2{}};
    return {derivative_, Double2{derivative_ == 1 || place.beyond == 0 ? 1.0 : 0.0, 0}, Double2{}};
  }

  // Across a gap nothing was fitted, so derivatives are those of the bridge that the curve itself takes.
  const Knot& left = knots_[place.left];
  const Knot& right = knots_[place.right];
  const double width = right.x - left.x;
  const double u = place.fraction;
  const bool inGap = u > 0 && width > 2 * slopeCarry * std::min(left.bandwidth, right.bandwidth);
  const int order = inGap ? derivative_ : 0;

  const double leftBend = bend(u, bendPower(left, right, true), order);
  const double rightBend = bend(1 - u, bendPower(left, right, false), order) * (order == 1 ? 1 : -1);
  const double chord = order == 0 ? u : order == 1 ? 1 : 0;
  const double ofRise = chord - leftBend - rightBend;
  const double scale = integerPower(1 / width, order);
  return {derivative_ - order, scale * Double2{(order == 0 ? 1 : 0) - ofRise, width * leftBend},
          scale * Double2{ofRise, width * rightBend}};
}

double AveragedCurve::at(const Place& place) const {
  // One distinct x has no slope.
  if (knots_.size() == 1 && derivative_ > 0) return notANumber;
  const Stencil stencil = stencilAt(place);
  return laneSum(stencil.left * load2(&knots_[place.left].derivatives[stencil.order]) +
                 stencil.right * load2(&knots_[place.right].derivatives[stencil.order]));
}

double AveragedCurve::bandwidthAt(const Place& place) const {
  return mix(knots_[place.left].bandwidth, knots_[place.right].bandwidth, place.fraction);
}

double AveragedCurve::leveragePerWeightAt(double x) const {
  const Place place = locate(x);
  return mix(knots_[place.left].leveragePerWeight, knots_[place.right].leveragePerWeight, place.fraction);
}

Column AveragedCurve::atBins() const {
  Column values = model_.design.bins.x.copy();
  for (double& value : values) value = at(value);
  return values;
}

Column AveragedCurve::misses() const {
  Column misses = atBins();
  for (std::size_t bin = 0; bin < misses.size(); ++bin) misses[bin] = model_.design.bins.y[bin] - misses[bin];
  return misses;
}

double AveragedCurve::df() const {
  const Bins& bins = model_.design.bins;
  double trace = 0;
  for (int bin = 0; bin < bins.size(); ++bin)
    trace += std::min(1.0, bins.weight[bin] * leveragePerWeightAt(bins.x[bin]));
  return trace;
}

double AveragedCurve::rowVarianceAt(const Place& place) const {
  const Column& variance = model_.noise.rowVariance;
  return mix(variance[knots_[place.left].bin], variance[knots_[place.right].bin], place.fraction);
}

Column AveragedCurve::weightsAt(double x) const {
  const Place place = locate(x);
  const Stencil stencil = stencilAt(place);
  const int size = model_.design.bins.size();
  Column weights(size, 0.0);
  for (const bool isLeft : {true, false}) {
    Buffer<Double2> ofKnot(size, Double2{});
    addKnotWeights(knots_[isLeft ? place.left : place.right], stencil.order, ofKnot.data());
    for (int bin = 0; bin < size; ++bin)
      weights[bin] += laneSum((isLeft ? stencil.left : stencil.right) * ofKnot[bin]);
  }
  return weights;
}

}  // namespace kernreg::adaptive
