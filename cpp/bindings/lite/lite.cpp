#include "bindings/curves/requests.hpp"

namespace kernreg::bindings {

Plan planSmooth(const Options& options, GivenColumns columns) {
  return {options, "lite", columns, liteMethods()};
}

}  // namespace kernreg::bindings
