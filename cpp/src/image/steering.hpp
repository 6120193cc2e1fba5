#pragma once

#include "image/local_fit.hpp"

// Kernels that follow the edges of a guide: long along an edge, short across it, wide where it is flat.
namespace kernreg::image {

// With s₁ ≥ s₂ the root mean square gradients across and along the local edge, and eₖ = 1 + sₖ / edgeSlope,
// a kernel's precisions in those directions are (e₁e₂)^shrinkage × (e₁/e₂)^±elongation / bandwidth².
// Lengths are in pixels, and values in grey levels.
struct Steering {
  // The deviation of the blur that gathers the gradients.
  float neighbourhood;
  float bandwidth;
  float edgeSlope;
  float shrinkage;
  float elongation;
  // Samples also count for less as the guide's value and slope there differ from the pixel's own by these.
  float valueRange;
  float slopeRange;
};

// Settings for grey, restated for `colours` opponent planes: with three, brightness is √3 times the grey.
Steering inColours(Steering steering, int colours);

// How far from a pixel the guide is read, by a fit with these options and steered kernels.
int steeredReach(const FitOptions& options);

// `guide` is brightness and then any other planes. `step` is that of the fit.
Kernels steerKernels(const Planes& guide, const Steering& steering, int step = 1);

}  // namespace kernreg::image
