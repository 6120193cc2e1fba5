#include <catch2/catch_test_macros.hpp>
#include <cmath>

#include "numerics/lbfgs.hpp"
#include "numerics/numbers.hpp"

using namespace kernreg;

namespace {

const auto rosenbrock = [](Values x, std::span<double> gradient) {
  const double valley = x[1] - x[0] * x[0];
  gradient[0] = -400 * x[0] * valley - 2 * (1 - x[0]);
  gradient[1] = 200 * valley;
  return 100 * square(valley) + square(1 - x[0]);
};

constexpr double start[] = {-1.2, 1};

}  // namespace

TEST_CASE("minimise follows Rosenbrock's valley to its floor") {
  const Minimum found = minimise(rosenbrock, start, {.flatSlope = 1e-9});
  CHECK(found.converged);
  CHECK(found.evaluations < 80);
  CHECK(std::abs(found.x[0] - 1) < 1e-6);
  CHECK(std::abs(found.x[1] - 1) < 1e-6);
}

TEST_CASE("minimise rests on a bound and frees the other variables") {
  constexpr double upper[] = {0.5, 10};
  const Minimum found = minimise(rosenbrock, start, {.upper = upper, .relativeGain = 1e-14});
  CHECK(found.x[0] == 0.5);
  CHECK(std::abs(found.x[1] - 0.25) < 1e-6);
}

TEST_CASE("minimise backs away from where the objective is undefined") {
  const auto barrier = [](Values x, std::span<double> gradient) {
    gradient[0] = 10 - 1 / x[0];
    return 10 * x[0] - std::log(x[0]);
  };
  constexpr double from[] = {3};
  CHECK(std::abs(minimise(barrier, from, {.firstStep = 50}).x[0] - 0.1) < 1e-4);
}

TEST_CASE("minimise says when it ran out of evaluations") {
  const Minimum found = minimise(rosenbrock, start, {.maxEvaluations = 5});
  CHECK(found.evaluations == 5);
  CHECK(!found.converged);
}
