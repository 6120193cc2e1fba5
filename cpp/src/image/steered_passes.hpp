#pragma once

#include <algorithm>
#include <cmath>

#include "image/steering.hpp"

// Iterative steering for noise. It departs from the published recipe in three ways: a pixel's own kernel
// weighs all its samples; the weights also compare the guide's values and slopes; and each pass takes
// back a share of the noisy data. Three passes then do better than its eleven.
namespace kernreg::image {

inline constexpr int usualSteeredPasses = 3;

// Noise below this is lost in the rounding to bytes, whose own deviation is 0.29.
inline constexpr float minSigma = 0.5F;

// Standard deviations in grey levels: in the plane of brightness, and in each of the two of colour.
struct Noise {
  float brightness = 0;
  float colour = 0;

  // What the kernels are sized for: a channel's noise, or that of brightness where it is more.
  float strength() const {
    return std::max(brightness, std::sqrt((brightness * brightness + 2 * colour * colour) / 3));
  }
};

// The kernels' settings in a pass, counted from 0, for noise of deviation `sigma`.
Steering steeringOfPass(int pass, float sigma, bool colour);

int steeredWindowRadius(float sigma);

// How far around a pixel `denoiseBySteering` reads.
int steeredPassesReach(int passes, float sigma);

// `noisy` holds opponent colours. The result is good within `wanted`.
Planes denoiseBySteering(const Planes& noisy, const Plane& weight, const Noise& noise, int degree, int passes,
                         const Rect& wanted);

}  // namespace kernreg::image
