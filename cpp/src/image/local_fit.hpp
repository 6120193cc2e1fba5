#pragma once

#include "image/plane.hpp"

// A weighted polynomial fit around every pixel (Takeda, Farsiu and Milanfar 2007).
namespace kernreg::image {

// Each pixel's kernel. The sample at the offset d = (u, v) from the pixel p lies at the squared distance
//   q = xx(p) u² + 2 xy(p) u v + yy(p) v² + Σ (feature(p + d) − feature(p))².
struct Kernels {
  Plane xx;
  Plane xy;
  Plane yy;
  Planes features;
};

enum class Profile {
  // exp(−q/2), to 4.5 deviations. It takes a feature for each fitted plane, of which there are one or three.
  gaussian,
  // (1 − q/8)⁴, to q = 8: close to the Gaussian, and much cheaper. It takes two more features.
  quadweight,
};

inline constexpr float gaussianCutoff = 4.5F * 4.5F;
inline constexpr float quadweightCutoff = 8;

struct FitOptions {
  Profile profile = Profile::quadweight;
  int degree = 1;
  // The window is the disc of `radius` + ½ steps, sampled every `step` pixels. Their product is at most
  // `largestReach`.
  int radius = 6;
  int step = 1;
  // The penalty on the squares of all coefficients but the constant, per step. It must be positive.
  float ridge = 1e-4F;
};

// The fitted value of each of one to four planes, within `wanted`; 0 elsewhere. A sample counts by its
// kernel times its `weight`, whose margins must be zero: there are no samples outside the planes.
Planes fitLocally(const Planes& values, const Plane& weight, const Kernels& kernels,
                  const FitOptions& options, const Rect& wanted);

}  // namespace kernreg::image
