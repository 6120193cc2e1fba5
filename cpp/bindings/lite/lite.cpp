#include "bindings/curves/requests.hpp"

namespace kernreg::bindings {

Plan planSmooth(const Options& options, std::optional<WeightType> weights) {
  return {options, "lite", weights, defaultEstimatorOnly()};
}

}  // namespace kernreg::bindings
