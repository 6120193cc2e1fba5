#pragma once

#include "image/blocks.hpp"

// Noise is spread evenly over a block. Text and texture are not: between their strokes lie quiet windows.
namespace kernreg::image {

struct Evenness {
  // The median variance in the quietest windows of the flattest blocks.
  float quietVariance = 0;
  // That over the median in all their windows: 1 for Gaussian noise of any spectrum, less for texture, 0 for
  // clean text, and about 2 for waves, whose one part is largest where the other is least.
  float ratio = 0;
};

// A window is split into the part that a half turn keeps and the part that it negates. In noise the two are
// independent, so windows that are chosen by one part are a fair sample of the other. The blocks are 8 × 8.
ByComponent<Evenness> measureEvenness(const Blocks& blocks);

}  // namespace kernreg::image
