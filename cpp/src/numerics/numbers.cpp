#include "numerics/numbers.hpp"

#include "numerics/simd.hpp"

namespace kernreg {

double exponential(double z) {
  return z > 709 ? infinity : exponential(splat(z))[0];
}

}  // namespace kernreg
