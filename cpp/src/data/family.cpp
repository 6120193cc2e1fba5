#include "data/family.hpp"

#include "numerics/error.hpp"

namespace kernreg {

void checkResponse(Family family, Extent extent) {
  if (family == Family::binomial && (extent.min < 0 || extent.max > 1)) {
    fail(ErrorCode::invalidData,
         {"family \"binomial\" needs y from 0 to 1, but y holds ", extent.min < 0 ? extent.min : extent.max,
          ". Give counts as proportions, with the trials as weights."});
  }
  if (family == Family::poisson && extent.min < 0) {
    fail(ErrorCode::invalidData, {"family \"poisson\" needs y of at least 0, but y holds ", extent.min, "."});
  }
}

}  // namespace kernreg
