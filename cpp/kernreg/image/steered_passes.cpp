#include "kernreg/image/steered_passes.hpp"

#include <algorithm>
#include <cmath>

#include "kernreg/support/numbers.hpp"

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
    {{1.8F, 7.6F, 0.046F, 0.71F, 1.85F, 4, 1.9F}, 3.9F, 1},
    {{1.7F, 5.1F, 0.022F, 0.089F, 1, 0.62F, 1.8F}, 1300, 0.67F},
    {{6.9F, 35, 0.012F, 1.2F, 2, 0.74F, 0.55F}, 160, 0.082F},
};

// Each setting goes as this power of the noise level.
struct Growth {
  float bandwidth;
  float edgeSlope;
  float range;
  float feedback;
  float restoration;
};
constexpr Growth growth = {0.56F, -0.61F, -0.33F, 0.24F, -1};

// Three planes hold more evidence than one.
struct ColourFactors {
  float edgeSlope;
  float valueRange;
  float feedback;
};
constexpr ColourFactors inColour = {0.75F, 1.7F, 0.03F};

struct Restoration {
  float neighbourhood;
  // The mean square residual, in noise variances, above which the passes have removed more than noise.
  float brightnessThreshold;
  float colourThreshold;
  // The share of a slight excess that goes back. A large one goes back whole.
  float share;
};
constexpr Restoration restoration = {2.7F, 0.81F, 1, 0.096F};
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

// Gives back fine texture: a local Wiener filter of the residual.
Plane restoreTexture(const Plane& estimate, const Plane& noisy, const Plane& weight, float threshold,
                     float share) {
  const auto squaredResidual = [](Lanes fit, Lanes sample, Lanes w) { return w * square(sample - fit); };
  const Plane energy =
      blur(mapPlanes(squaredResidual, estimate, noisy, weight), restoration.neighbourhood, restorationRadius);
  const auto restore = [=](Lanes fit, Lanes sample, Lanes meanSquare) {
    const Lanes excess = 1 - threshold / atLeast(meanSquare, threshold);
    const Lanes gain = excess * (share + (1 - share) * square(excess));
    return fit + gain * (sample - fit);
  };
  return mapPlanes(restore, estimate, noisy, energy);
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
  return passes * steeredReach({.radius = steeredWindowRadius(sigma)}) + restorationRadius;
}

Planes denoiseBySteering(const Planes& noisy, const Plane& weight, float sigma, int degree, int passes,
                         const Rect& wanted) {
  Planes estimate = noisy;
  for (int pass = 0; pass < passes; ++pass) {
    const Kernels kernels = steerKernels(estimate, steeringOfPass(pass, sigma, noisy.size() > 1));
    const float feedback = std::min(1.0F, scheduled(pass).feedback * grown(sigma, growth.feedback));
    const FitOptions options{
        .degree = degree, .radius = steeredWindowRadius(sigma), .ridge = scheduled(pass).ridge};
    const Rect stillNeeded = wanted.grown(steeredPassesReach(passes - 1 - pass, sigma));
    estimate = fitLocally(withFeedback(estimate, noisy, feedback), weight, kernels, options, stillNeeded);
  }
  const float share = std::min(1.0F, restoration.share * grown(sigma, growth.restoration));
  for (std::size_t k = 0; k < noisy.size(); ++k) {
    const float threshold = k == 0 ? restoration.brightnessThreshold : restoration.colourThreshold;
    estimate[k] = restoreTexture(estimate[k], noisy[k], weight, threshold * square(sigma), share);
  }
  return estimate;
}

}  // namespace kernreg::image
