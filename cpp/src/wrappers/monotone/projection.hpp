#pragma once

#include "wrappers/monotone/nodes.hpp"

namespace kernreg::monotone {

// The increasing g that minimises ∫ p [(g − f)² + ℓ² (g′ − f′)²] dx, for the nodes' precision p and length ℓ
// (Mammen, Marron, Turlach and Wand 2001). Without the second term it is isotonic regression, whose level
// stretches end in corners. An f that already increases is left as it is. There must be two nodes.
Column project(const Nodes& nodes, Values f);

}  // namespace kernreg::monotone
