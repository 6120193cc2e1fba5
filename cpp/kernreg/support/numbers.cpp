#include "kernreg/support/numbers.hpp"

#include "kernreg/support/simd.hpp"

namespace kernreg {

double exponential(double z) {
  return z > 709 ? infinity : exponential(both(z))[0];
}

}  // namespace kernreg
