#include "inference/tube.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>

#include "numerics/numbers.hpp"

using Catch::Matchers::WithinRel;
using kernreg::criticalValue;

TEST_CASE("a pointwise critical value is R's qt") {
  CHECK_THAT(criticalValue(0.95, 1), WithinRel(12.706204736175, 1e-9));
  CHECK_THAT(criticalValue(0.95, 2.5), WithinRel(3.574654842004, 1e-9));
  CHECK_THAT(criticalValue(0.95, 10), WithinRel(2.228138851986, 1e-9));
  CHECK_THAT(criticalValue(0.95, 1000), WithinRel(1.962339080826, 1e-9));
  CHECK_THAT(criticalValue(0.95, kernreg::infinity), WithinRel(1.959963984540, 1e-7));
  CHECK_THAT(criticalValue(0.5, 4), WithinRel(0.740697084113, 1e-9));
  CHECK_THAT(criticalValue(0.999, 30), WithinRel(3.645958635042, 1e-9));
}

TEST_CASE("a simultaneous critical value solves the tube formula as R's uniroot does") {
  CHECK_THAT(criticalValue(0.95, 50, 20), WithinRel(3.28472900585, 1e-9));
}
