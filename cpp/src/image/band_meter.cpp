#include "image/band_meter.hpp"

#include <algorithm>
#include <cmath>

namespace kernreg::image {
namespace {

// The constants of this file minimise the squared error on photographs, noisy and clean.

// A band is believed to be noise from some evenness upwards, and wholly at `doubtfulRange` above that.
constexpr float leastEvenness = 0.4F;
constexpr float doubtfulRange = 0.35F;
// More is asked of strong noise, which drowns the picture: up to this much, at this deviation.
constexpr float evennessForStrength = 0.35F;
constexpr float strongNoise = 40;
// From here on, the evenness is that of waves.
constexpr float waveEvenness = 1.7F;

// In noise the flattest blocks are like the next flattest. Where those have more, by a ratio up to the
// largest, this power of the ratio is taken for texture.
constexpr std::size_t comparedBlocks = 4;
constexpr float textureDiscount = 0.75F;
constexpr float largestTextureRatio = 3;

// The share of a band's frequencies that stripes or a weave may fill.
constexpr float peakShare = 0.15F;

// 0 for the highest octave of a block's frequencies, 1 for the next, and 2 for the lowest.
int octaveOf(int i, int j) {
  const int frequency = std::max(i, j);
  if (frequency >= blockSide / 2) return 0;
  return frequency >= blockSide / 4 ? 1 : 2;
}

}  // namespace

BandMeter::BandMeter(const Blocks& blocks)
    : flattest_(blocks.flattestCount()),
      evenness_(measureEvenness(blocks)),
      restOfHighestOctave_(
          blocks.band([&](int i, int j) { return octaveOf(i, j) == 0 && !blocks.isFine(i, j); })),
      middleOctave_(blocks.band([](int i, int j) { return octaveOf(i, j) == 1; })) {
  for (int parity = 0; parity < 2; ++parity) {
    const Band high = blocks.band([&](int i, int j) { return (i + j) % 2 != parity && octaveOf(i, j) == 0; });
    const Band low = blocks.band([&](int i, int j) { return (i + j) % 2 != parity && octaveOf(i, j) > 0; });
    // A product gives both a say, however much more noise the low one holds.
    orders_[parity] = blocks.ranked([&](const Block& block) {
      const auto detail = [&](const Band& band) {
        return 1 + block.meanPower(brightness, band) + block.meanPower(colour, band);
      };
      return detail(high) * detail(low);
    });
  }
}

float BandMeter::powerIn(std::size_t from, std::size_t to, Component component, const Band& band) const {
  std::vector<float> powers;
  powers.reserve(band.size());
  for (const int frequency : band) {
    const int parity = (frequency % blockSide + frequency / blockSide) % 2;
    powers.push_back(meanPower(std::span(orders_[parity]).subspan(from, to - from), component, {frequency}));
  }
  // Noise fills a band, so peaks count for no more than the frequency next below them.
  std::ranges::sort(powers);
  const float largest = powers[static_cast<std::size_t>((1 - peakShare) * (powers.size() - 1))];
  float sum = 0;
  for (const float power : powers) sum += std::min(power, largest);
  return sum / powers.size();
}

float BandMeter::belief(Component component, float power) const {
  // JPEG leaves the noise of colour in patches. Then that of brightness vouches for it.
  const float evenness = std::max(evenness_[component].ratio, evenness_[brightness].ratio);
  const float least = leastEvenness + evennessForStrength * ramp(std::sqrt(power), strongNoise);
  return ramp(std::min(evenness - least, waveEvenness - evenness), doubtfulRange);
}

float BandMeter::noisePower(Component component, const Band& band) const {
  const float flattest = powerIn(0, flattest_, component, band);
  const std::size_t compared = std::min(comparedBlocks * flattest_, orders_[0].size());
  if (flattest == 0 || compared == flattest_) return 0;
  const float next = powerIn(flattest_, compared, component, band);
  const float textureRatio = std::clamp(next / flattest, 1.0F, largestTextureRatio);
  // In a small image, a band must stand out by more.
  const float standardError = std::sqrt(2.0F / (flattest_ * band.size()));
  return belief(component, flattest) * flattest / std::pow(textureRatio, textureDiscount) /
         (1 + standardError);
}

}  // namespace kernreg::image
