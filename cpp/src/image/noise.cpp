#include "image/noise.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "image/band_meter.hpp"
#include "numerics/numbers.hpp"

namespace kernreg::image {
namespace {

// Noise adds alike to all blocks and windows. A measure that exceeds another by this shows the picture.
constexpr float largestBlockRatio = 2;
constexpr float largestWindowRatio = 1.7F;
// About this share of a texture's coarse detail shows in its fine detail too.
constexpr float textureLeak = 0.05F;

// Beside white noise, a slight rise is more likely texture. It counts from the first of these ratios to
// the finest band, and in full from the second.
constexpr ByComponent<float> slightRise = {1.4F, 2.5F};
constexpr ByComponent<float> clearRise = {2.1F, 6};
// Noise that spreads over a few pixels levels off towards coarse bands, and a picture goes on rising. So
// brightness rises from band to band by no more than it did before, and into the two coarsest by no more
// than under a blur of a pixel and a half.
constexpr float steepestRise[] = {5, 2};
// Cameras and JPEG leave colour in blotches, so it is held in those two bands alone, and more loosely.
constexpr float steepestColourRise[] = {400, 5};

// The shares of all frequencies that lie in each band.
constexpr std::array<float, bandCount> bandShares = {15 / 64.0F, 33 / 64.0F, 12 / 64.0F, 3 / 64.0F,
                                                     1 / 64.0F};

float finestPower(const Blocks& blocks, Component component) {
  const auto byPowerIn = [&](const Band& band) {
    return blocks.ranked([&](const Block& block) { return block.meanPower(component, band); });
  };
  const auto order = byPowerIn(blocks.coarse());
  const auto flattest = std::span(order).first(blocks.flattestCount());
  // Noise is in every block. Fine detail that a quarter of them lack by far is a pattern in the others.
  const float quartile = byPowerIn(blocks.fine())[blocks.size() / 4]->meanPower(component, blocks.fine());
  const float fine = std::min(meanPower(flattest, component, blocks.fine()), largestBlockRatio * quartile);
  const float texture = std::max(0.0F, meanPower(flattest, component, blocks.coarse()) - fine);
  return std::max(0.0F, fine - textureLeak * texture);
}

// The most that noise can have in a band, given the finer ones.
float ceilingOf(const std::array<float, bandCount>& power, Component component, int band) {
  constexpr float none = std::numeric_limits<float>::infinity();
  const float finer = power[band - 1] + roundingVariance;
  if (component == colour) return band > 2 ? steepestColourRise[band - 3] * finer : none;
  if (band == 1) return none;
  // JPEG may leave nothing at all of the finest band, which then sets no ceiling.
  if (band == 2) return power[0] > 0 ? square(finer) / power[0] : none;
  const float riseBefore = finer / (power[band - 2] + roundingVariance);
  return std::min(riseBefore * finer, steepestRise[band - 3] * power[band - 1]);
}

// Holds what was measured to what noise can be.
void keepPlausible(std::array<float, bandCount>& power, Component component) {
  for (int band = 1; band < bandCount; ++band) {
    const float rise = power[band] / (power[0] + roundingVariance);
    const float share = ramp(rise - slightRise[component], clearRise[component] - slightRise[component]);
    const float noise = std::lerp(power[0], power[band], share);
    power[band] = std::max(power[band - 1], std::min(noise, ceilingOf(power, component, band)));
  }
}

NoiseSpectrum measureSpectrum(std::span<const Blocks> scales) {
  std::vector<BandMeter> meters;
  for (const Blocks& blocks : scales) {
    if (blocks.areSquare()) meters.emplace_back(blocks);
  }

  NoiseSpectrum spectrum;
  for (const Component component : components) {
    auto& power = spectrum.power[component];
    power[0] = finestPower(scales[0], component);
    if (!meters.empty()) {
      power[0] = std::min(power[0], largestWindowRatio * meters[0].evenness(component).quietVariance);
      power[1] = meters[0].noisePower(component, meters[0].restOfHighestOctave());
    }
    for (std::size_t scale = 0; scale < meters.size(); ++scale) {
      power[2 + scale] = meters[scale].noisePower(component, meters[scale].middleOctave());
    }
    keepPlausible(power, component);
  }
  return spectrum;
}

}  // namespace

float NoiseSpectrum::sigma(int colours) const {
  float variance = 0;
  for (int band = 0; band < bandCount; ++band) {
    variance += bandShares[band] * (power[brightness][band] + (colours - 1) * power[colour][band]) / colours;
  }
  return std::min(std::sqrt(variance), white);
}

NoiseSpectrum estimateNoise(const Image& image, int colours) {
  std::vector<Blocks> scales;
  scales.reserve(scaleCount);
  for (int scale = 0; scale < scaleCount; ++scale) scales.emplace_back(image, colours, scale);
  if (scales[0].empty()) return {};

  // The allowance for clipping depends on the answer, and settles in a few rounds.
  NoiseSpectrum spectrum = measureSpectrum(scales);
  for (int round = 0; round < 3; ++round) {
    const float sigma = spectrum.sigma(colours);
    if (sigma == 0) break;
    for (Blocks& blocks : scales) blocks.allowForClipping(sigma);
    spectrum = measureSpectrum(scales);
    if (std::abs(spectrum.sigma(colours) - sigma) < 0.02F * sigma) break;
  }
  return spectrum;
}

}  // namespace kernreg::image
