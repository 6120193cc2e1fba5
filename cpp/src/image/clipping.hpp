#pragma once

#include <vector>

// Gaussian noise that is clipped to 0 to 255 lifts the shadows, dims the highlights, and is weaker in both.
namespace kernreg::image {

// Answers by the mean of the clipped samples, which is what a fit estimates.
class Clipping {
 public:
  explicit Clipping(double sigma);

  // The brightness before the noise.
  float trueLevel(float mean) const { return lookUp(levels_, mean); }
  // The share of the noise's variance that is left.
  float varianceShare(float mean) const { return lookUp(shares_, mean); }

 private:
  static float lookUp(const std::vector<float>& table, float mean);

  // At the means 0, 1 … 255.
  std::vector<float> levels_;
  std::vector<float> shares_;
};

}  // namespace kernreg::image
