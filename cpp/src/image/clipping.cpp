#include "image/clipping.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "image/image.hpp"
#include "numerics/numbers.hpp"

namespace kernreg::image {
namespace {

constexpr int lastLevel = 255;

struct Moments {
  double mean;
  double varianceShare;
};

double normalDensity(double z) {
  return std::exp(-z * z / 2) * std::numbers::inv_sqrtpi / std::numbers::sqrt2;
}

double normalBelow(double z) {
  return std::erfc(-z / std::numbers::sqrt2) / 2;
}

// Of level + σZ, where Z is standard normal and held between `low` and `high`.
Moments clippedMoments(double level, double sigma) {
  const double low = -level / sigma;
  const double high = (white - level) / sigma;
  const double below = normalBelow(low);
  const double above = normalBelow(-high);
  const double first = low * below + high * above + normalDensity(low) - normalDensity(high);
  const double inside = 1 - below - above + low * normalDensity(low) - high * normalDensity(high);
  const double second = square(low) * below + square(high) * above + inside;
  return {level + sigma * first, second - square(first)};
}

}  // namespace

Clipping::Clipping(double sigma) {
  // The mean rises with the level, so one walk up the levels inverts it.
  int level = 0;
  Moments lower = clippedMoments(0, sigma);
  Moments upper = clippedMoments(1, sigma);
  for (int mean = 0; mean <= lastLevel; ++mean) {
    while (upper.mean < mean && level + 1 < lastLevel) {
      lower = upper;
      upper = clippedMoments(++level + 1, sigma);
    }
    const double fraction = std::clamp((mean - lower.mean) / (upper.mean - lower.mean), 0.0, 1.0);
    levels_.push_back(static_cast<float>(level + fraction));
    shares_.push_back(static_cast<float>(std::lerp(lower.varianceShare, upper.varianceShare, fraction)));
  }
}

float Clipping::lookUp(const std::vector<float>& table, float mean) {
  const float position = std::clamp(mean, 0.0F, white);
  const int below = std::min(static_cast<int>(position), lastLevel - 1);
  return table[below] + (position - below) * (table[below + 1] - table[below]);
}

}  // namespace kernreg::image
