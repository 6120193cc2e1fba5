#include "bindings/curves/requests.hpp"

namespace kernreg::bindings {

Plan planSmooth(const Options& options, GivenColumns columns) {
  return {options, "lite", columns, defaultEstimatorOnly()};
}

}  // namespace kernreg::bindings
