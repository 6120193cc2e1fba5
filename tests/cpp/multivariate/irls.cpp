#include "numerics/irls.hpp"

#include <array>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <cmath>

using namespace kernreg;

namespace {

// One count with the log link, whose maximum is at log y.
class Count final : public IrlsProblem {
 public:
  explicit Count(double y) : y_(y) {}

  void evaluate(Values beta, std::span<double> score) override {
    mean_ = std::exp(beta[0]);
    score[0] = y_ - mean_;
  }
  bool solve(Values beta, std::span<double> step) override {
    step[0] = (y_ - mean_) / mean_;
    return std::abs(beta[0]) < divergingEffect;
  }
  double squaredLength(Values step, double /*decrement*/) const override { return step[0] * step[0]; }

 private:
  double y_;
  double mean_ = 0;
};

}  // namespace

TEST_CASE("IRLS finds the maximum, even where a whole Newton step would overflow") {
  const double y = GENERATE(0.01, 3.0, 1e4);
  Count count(y);
  std::array beta{0.0};
  REQUIRE(maximiseByIrls(count, beta));
  CHECK(std::abs(beta[0] - std::log(y)) < 1e-13);
}

TEST_CASE("IRLS says when there is no maximum") {
  Count count(0);
  std::array beta{0.0};
  CHECK(!maximiseByIrls(count, beta));
}
