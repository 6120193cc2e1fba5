#include "image/steered_passes.hpp"

#include <algorithm>
#include <cmath>

#include "image/image.hpp"
#include "numerics/numbers.hpp"

namespace kernreg::image {
namespace {

// The constants of this file minimise the squared error on crops of photographs, at noise from 5 to 50.

struct Pass {
  // At the reference noise level, with values and slopes in units of that noise.
  Steering steering;
  float ridge;
  // The share of what the last pass took away that this one starts by giving back, in brightness.
  float feedback;
};

constexpr float referenceSigma = 25;

// The first pass is guided by the noisy image itself, and is cautious. The last row serves any further ones.
constexpr Pass schedule[usualSteeredPasses] = {
    {{1.9F, 11, 0.063F, 0.97F, 2, 4.7F, 2.1F}, 4.2F, 1},
    {{1.55F, 4.9F, 0.021F, 0.087F, 1.07F, 0.66F, 1.9F}, 1700, 0.73F},
    {{7.5F, 38, 0.012F, 1.26F, 2.06F, 0.72F, 0.56F}, 180, 0.073F},
};

// Each setting goes as this power of the noise level.
struct Growth {
  float bandwidth;
  float edgeSlope;
  float range;
  float feedback;
  float restoration;
};
constexpr Growth growth = {0.61F, -0.51F, -0.52F, 0.17F, -0.83F};

// Three planes hold more evidence than one.
struct ColourFactors {
  float edgeSlope;
  float valueRange;
  float feedback;
};
constexpr ColourFactors inColour = {0.87F, 1.44F, 0.02F};

// Passes flatten fine texture. It shows as a change larger than the noise explains, and is given back: so
// each neighbourhood in effect stops at the pass that suits it.
struct Restoration {
  // The mean square change, in noise variances, above which more than noise was removed.
  float brightnessThreshold;
  float colourThreshold;
  // The thresholds go as this power of the noise level.
  float growth;
  // The share of a slight excess that goes back. A large one goes back whole.
  float share;
};
constexpr Restoration towardsFirstPass = {0.18F, 0.53F, -0.23F, 0.29F};
constexpr Restoration towardsNoisy = {0.83F, 1.07F, 0.1F, 0.086F};
constexpr float restorationBlur = 2.7F;
constexpr int restorationRadius = 5;

float grown(float sigma, float power) {
  return std::pow(std::clamp(sigma, 2.0F, 100.0F) / referenceSigma, power);
}

const Pass& scheduled(int pass) {
  return schedule[std::min(pass, usualSteeredPasses - 1)];
}

Planes withFeedback(const Planes& estimate, const Planes& noisy, float feedback) {
  Planes input;
  for (std::size_t k = 0; k < noisy.size(); ++k) {
    const float share = k == 0 ? feedback : inColour.feedback * feedback;
    const auto blend = [share](Lanes fit, Lanes sample) { return fit + share * (sample - fit); };
    input.push_back(mapPlanes(blend, estimate[k], noisy[k]));
  }
  return input;
}

// A local Wiener filter of the change from `rougher` to `estimate`.
Plane restoreTexture(const Plane& estimate, const Plane& rougher, const Plane& weight, float threshold,
                     float share) {
  const auto squaredChange = [](Lanes fit, Lanes rough, Lanes w) { return w * square(rough - fit); };
  const Plane energy =
      blur(mapPlanes(squaredChange, estimate, rougher, weight), restorationBlur, restorationRadius);
  const auto restore = [=](Lanes fit, Lanes rough, Lanes meanSquare) {
    const Lanes excess = 1 - threshold / atLeast(meanSquare, threshold);
    const Lanes gain = excess * (share + (1 - share) * square(excess));
    return fit + gain * (rough - fit);
  };
  return mapPlanes(restore, estimate, rougher, energy);
}

void restoreAll(Planes& estimate, const Planes& rougher, const Plane& weight, const Restoration& restoration,
                const Noise& noise) {
  const float share = std::min(1.0F, restoration.share * grown(noise.strength(), growth.restoration));
  const float scale = grown(noise.strength(), restoration.growth);
  for (std::size_t k = 0; k < estimate.size(); ++k) {
    const float variance = std::max(square(k == 0 ? noise.brightness : noise.colour), roundingVariance);
    const float threshold =
        variance * (k == 0 ? restoration.brightnessThreshold : restoration.colourThreshold);
    estimate[k] = restoreTexture(estimate[k], rougher[k], weight, scale * threshold, share);
  }
}

}  // namespace

Steering steeringOfPass(int pass, float sigma, bool colour) {
  Steering steering = scheduled(pass).steering;
  steering.bandwidth *= grown(sigma, growth.bandwidth);
  steering.edgeSlope *= sigma * grown(sigma, growth.edgeSlope) * (colour ? inColour.edgeSlope : 1);
  steering.valueRange *= sigma * grown(sigma, growth.range) * (colour ? inColour.valueRange : 1);
  steering.slopeRange *= sigma * grown(sigma, growth.range);
  return steering;
}

int steeredWindowRadius(float sigma) {
  return std::clamp(static_cast<int>(std::lround(1.25F * std::sqrt(sigma))), 3, 8);
}

int steeredPassesReach(int passes, float sigma) {
  return passes * steeredReach({.radius = steeredWindowRadius(sigma)}) + 2 * restorationRadius;
}

Planes denoiseBySteering(const Planes& noisy, const Plane& weight, const Noise& noise, int degree, int passes,
                         const Rect& wanted) {
  const float sigma = noise.strength();
  Planes firstPass;
  Planes estimate = noisy;
  for (int pass = 0; pass < passes; ++pass) {
    const Kernels kernels = steerKernels(estimate, steeringOfPass(pass, sigma, noisy.size() > 1));
    const float feedback = std::min(1.0F, scheduled(pass).feedback * grown(sigma, growth.feedback));
    const FitOptions options{
        .degree = degree, .radius = steeredWindowRadius(sigma), .ridge = scheduled(pass).ridge};
    const Rect stillNeeded = wanted.grown(steeredPassesReach(passes - 1 - pass, sigma));
    estimate = fitLocally(withFeedback(estimate, noisy, feedback), weight, kernels, options, stillNeeded);
    if (pass == 0) firstPass = estimate;
  }
  restoreAll(estimate, firstPass, weight, towardsFirstPass, noise);
  restoreAll(estimate, noisy, weight, towardsNoisy, noise);
  return estimate;
}

}  // namespace kernreg::image
