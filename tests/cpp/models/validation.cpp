#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>
#include <map>

#include "models/support.hpp"
#include "models/validation/cross_validation.hpp"
#include "models/validation/partial_dependence.hpp"

using namespace kernreg;
using namespace kernreg::models;
using Catch::Matchers::WithinAbs;

namespace {

// Predicts twice the first column.
class Line : public FittedModel {
 public:
  explicit Line(const Dataset& data) : FittedModel(data) {}

  Column predict(const Table& locations) const override {
    Column estimates(locations.column(0));
    for (double& estimate : estimates) estimate *= 2;
    return estimates;
  }
};

}  // namespace

TEST_CASE("cross-validation holds each row out once, in folds of even size") {
  constexpr int rows = 22;
  const int folds = GENERATE(2, 5, 22);
  std::map<double, int> timesFitted;
  const CrossValidation score = crossValidate(simulate(rows), folds, [&](const Dataset& training) {
    const int heldOut = rows - static_cast<int>(training.size());
    CHECK((heldOut == rows / folds || heldOut == rows / folds + 1));
    for (const double y : training.y) ++timesFitted[y];
    return std::make_unique<Line>(training);
  });
  CHECK(timesFitted.size() == rows);
  for (const auto& [y, times] : timesFitted) CHECK(times == folds - 1);

  const Dataset data = simulate(rows);
  double squares = 0;
  for (int i = 0; i < rows; ++i) squares += data.weights[i] * square(2 * data.x(i, 0) - data.y[i]);
  CHECK_THAT(score.rmse, WithinAbs(std::sqrt(squares / rows), 1e-12));
}

TEST_CASE("the partial dependence of a line is that line, and flat in the other columns") {
  const Dataset data = simulate(50);
  const auto curves = partialDependence(Line(data), data.x, {.columns = {0, 2}, .points = 7, .maxRows = 20});
  for (int k = 0; k < 7; ++k) {
    CHECK_THAT(curves[0].y[k] - curves[0].y[0], WithinAbs(2 * (curves[0].x[k] - curves[0].x[0]), 1e-12));
    CHECK(curves[1].y[k] == 0);
  }
}
