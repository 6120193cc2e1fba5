#include "data/family.hpp"

#include "numerics/error.hpp"

namespace kernreg {

void checkResponse(Family family, Extent extent, std::optional<FunctionRef<std::size_t(double)>> rowOf) {
  const auto refuse = [&](const char* rule, double value, const char* advice) {
    Error error(ErrorCode::invalidData, message({rule, ", but y holds ", value, ".", advice}));
    error.option = "family";
    if (rowOf) error.row = (*rowOf)(value);
    throw std::move(error);
  };
  if (family == Family::binomial && (extent.min < 0 || extent.max > 1)) {
    refuse("family \"binomial\" needs y from 0 to 1", extent.min < 0 ? extent.min : extent.max,
           " Give counts as proportions, with the trials as weights.");
  }
  if (family == Family::poisson && extent.min < 0)
    refuse("family \"poisson\" needs y of at least 0", extent.min, "");
}

}  // namespace kernreg
