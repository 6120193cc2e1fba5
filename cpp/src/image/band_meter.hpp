#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "image/blocks.hpp"
#include "image/evenness.hpp"

namespace kernreg::image {

// From 0 at 0 to 1 at `full`, and level outside.
inline float ramp(float value, float full) {
  return std::clamp(value / full, 0.0F, 1.0F);
}

// Measures bands in the flattest of one scale's blocks, which are square. The coefficients of even i + j are
// measured in the blocks whose odd ones are least, and the other way round.
class BandMeter {
 public:
  explicit BandMeter(const Blocks& blocks);

  const Evenness& evenness(Component component) const { return evenness_[component]; }
  // Of a block's three octaves. The rest is what is not fine.
  const Band& restOfHighestOctave() const { return restOfHighestOctave_; }
  const Band& middleOctave() const { return middleOctave_; }

  // The part of a band's power that behaves as noise does.
  float noisePower(Component component, const Band& band) const;

 private:
  // In the blocks of these ranks.
  float powerIn(std::size_t from, std::size_t to, Component component, const Band& band) const;
  // From 0 to 1: how surely this power is that of noise.
  float belief(Component component, float power) const;

  std::size_t flattest_;
  ByComponent<Evenness> evenness_;
  Band restOfHighestOctave_;
  Band middleOctave_;
  // By the parity that is measured.
  std::array<std::vector<const Block*>, 2> orders_;
};

}  // namespace kernreg::image
