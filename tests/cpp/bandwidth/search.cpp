#include "bandwidth/search.hpp"

#include <catch2/catch_test_macros.hpp>
#include <cmath>

using namespace kernreg;

namespace {

constexpr Extent limits{1e-4, 10};

double bowl(double h, double centre) {
  return square(std::log(h / centre));
}

}  // namespace

TEST_CASE("The search finds a deep minimum beyond a shallow one") {
  const auto criterion = [](Trial trial) {
    return Score{std::min(bowl(trial.h, 1) + 0.1, bowl(trial.h, 0.003))};
  };
  const Selection found = minimiseCriterion(criterion, {limits});
  CHECK(std::abs(found.bandwidth / 0.003 - 1) < 1e-4);
  CHECK(!found.limit);
  CHECK(std::ranges::is_sorted(found.bandwidths));
  for (std::size_t i = 0; i < found.bandwidths.size(); ++i) {
    CHECK(found.criterion[i] == criterion({found.bandwidths[i], 0, 0}).value);
  }
}

TEST_CASE("A jagged search finds the lowest of many small minima") {
  const auto criterion = [](Trial trial) {
    return Score{bowl(trial.h, 0.07) + 0.05 * std::abs(std::sin(40 * std::log(trial.h / 0.07)))};
  };
  CHECK(std::abs(minimiseCriterion(criterion, {.limits = limits, .jagged = true}).bandwidth / 0.07 - 1) <
        2e-4);
}

TEST_CASE("The search reports its limits, and prefers the widest of equals") {
  CHECK(minimiseCriterion([](Trial trial) { return Score{trial.h}; }, {limits}).limit ==
        Selection::Limit::lower);
  const Selection flat = minimiseCriterion([](Trial) { return Score{1}; }, {limits});
  CHECK(flat.limit == Selection::Limit::upper);
  CHECK(flat.bandwidth == limits.max);
  CHECK(std::isnan(minimiseCriterion([](Trial) { return Score{}; }, {limits}).bandwidth));
}

TEST_CASE("A criterion that is noise from end to end stays within the search's room") {
  const auto criterion = [](Trial trial) { return Score{std::sin(1e6 * std::log(trial.h))}; };
  const Selection found = minimiseCriterion(criterion, {.limits = {1e-200, 1}, .jagged = true});
  CHECK(criterion({found.bandwidth, 0, 0}).value < -0.99);
}
