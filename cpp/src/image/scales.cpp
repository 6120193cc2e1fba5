#include "image/scales.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "image/resample.hpp"

namespace kernreg::image {
namespace {

// By component and scale: how much of each band's rise over the band before it adds to the noise variance.
// They minimise the squared error on photographs with blurred, demosaiced and compressed noise.
constexpr float riseWeights[components.size()][scaleCount][bandCount - 1] = {
    {{1.5F, 0.07F, 0.01F, 0}, {0.65F, 1.2F, 0.85F, 0}, {0.1F, 0.5F, 0.7F, 0.07F}},
    {{1, 0.2F, 0.3F, 0.05F}, {0.2F, 1, 1.3F, 0.08F}, {0.1F, 0.3F, 2, 0.8F}},
};

constexpr int coarsePasses = 2;
// A smaller copy is worth its time when its noise is over a grey level, and over this share of that at full
// size.
constexpr float minCoarseSigma = 1;
constexpr float minCoarseShare = 0.25F;

// The two grids, as `resample` takes them. Pixels pair up from the whole image's corner, whatever the tile.
constexpr Rect fineGrid{0, 0, 2, 2};
constexpr Rect coarseGrid{0, 0, 1, 1};
// The samples of a smaller copy are doubled, so that white noise has one deviation at all scales.
constexpr float coarseGain = 2;

Rect halved(const Rect& area) {
  return {area.left / 2, area.top / 2, (area.right + 1) / 2, (area.bottom + 1) / 2};
}

// The scales down to the last that has noise to remove.
std::span<const Noise> neededScales(const NoiseByScale& noise) {
  const float least = std::max(minCoarseSigma, minCoarseShare * noise[0].strength());
  std::size_t count = noise.size();
  while (count > 1 && noise[count - 1].strength() < least) --count;
  return std::span(noise).first(count);
}

int reachOf(std::span<const Noise> scales, int passes) {
  const int own = steeredPassesReach(passes, scales[0].strength());
  // Enlarging reads one coarse pixel more, and a tile may end in the middle of another.
  return scales.size() == 1 ? own : own + 2 * (reachOf(scales.subspan(1), coarsePasses) + 2);
}

Planes denoiseFrom(std::span<const Noise> scales, Planes noisy, const Plane& weight, int degree, int passes,
                   const Rect& wanted) {
  if (scales.size() == 1) return denoiseBySteering(noisy, weight, scales[0], degree, passes, wanted);

  const Rect area = wanted.grown(steeredPassesReach(passes, scales[0].strength())).within(weight.area());
  auto [coarse, coarseWeight] = reduceKnown(noisy, weight, fineGrid, coarseGrid, halved(weight.area()));
  for (Plane& plane : coarse) plane = scaled(plane, coarseGain);
  const Rect coarseArea = halved(area).grown(1).within(coarseWeight.area());
  const Planes fitted =
      denoiseFrom(scales.subspan(1), coarse, coarseWeight, degree, coarsePasses, coarseArea);

  const Plane croppedWeight = cropped(weight, area);
  for (std::size_t k = 0; k < noisy.size(); ++k) {
    const Plane change = mapPlanes(
        [](Lanes fit, Lanes sample, Lanes w) { return w * (fit - sample) * (1 / coarseGain); },
        cropped(fitted[k], coarseArea), cropped(coarse[k], coarseArea), cropped(coarseWeight, coarseArea));
    noisy[k] =
        mapPlanes([](Lanes sample, Lanes by, Lanes w) { return sample + w * by; }, cropped(noisy[k], area),
                  resample(change, coarseGrid, fineGrid, Filter::linear, area), croppedWeight);
  }
  return denoiseBySteering(noisy, croppedWeight, scales[0], degree, passes, wanted);
}

}  // namespace

NoiseByScale splitIntoScales(const NoiseSpectrum& spectrum) {
  const auto deviation = [&](Component component, int scale) {
    const auto& power = spectrum.power[component];
    float variance = scale == 0 ? power[0] : 0;
    for (int band = 1; band < bandCount; ++band) {
      variance += riseWeights[component][scale][band - 1] * (power[band] - power[band - 1]);
    }
    return std::min(std::sqrt(variance), white);
  };
  NoiseByScale noise;
  for (int scale = 0; scale < scaleCount; ++scale) {
    noise[scale] = {deviation(brightness, scale), deviation(colour, scale)};
  }
  return noise;
}

int scalesReach(const NoiseByScale& noise, int passes) {
  return reachOf(neededScales(noise), passes);
}

Planes denoiseByScales(Planes noisy, const Plane& weight, const NoiseByScale& noise, int degree, int passes,
                       const Rect& wanted) {
  return denoiseFrom(neededScales(noise), std::move(noisy), weight, degree, passes, wanted);
}

}  // namespace kernreg::image
