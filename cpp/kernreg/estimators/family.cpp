#include "kernreg/estimators/family.hpp"

#include "kernreg/support/error.hpp"

namespace kernreg {

void checkResponse(Family family, Extent extent) {
  if (family == Family::binomial && (extent.least < 0 || extent.greatest > 1)) {
    fail(ErrorCode::invalidData, {"family \"binomial\" needs y from 0 to 1, but y holds ",
                                  extent.least < 0 ? extent.least : extent.greatest,
                                  ". Give counts as proportions, with the trials as weights."});
  }
  if (family == Family::poisson && extent.least < 0) {
    fail(ErrorCode::invalidData,
         {"family \"poisson\" needs y of at least 0, but y holds ", extent.least, "."});
  }
}

}  // namespace kernreg
