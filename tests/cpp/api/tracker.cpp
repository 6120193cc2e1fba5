// A Tracker through the public header.

#include <catch2/catch_test_macros.hpp>
#include <cmath>
#include <vector>

#include "kernreg/kernreg.hpp"

using namespace kernreg;

TEST_CASE("a Tracker has the numbers of a causal curve, and outlives a row out of order") {
  std::vector<double> x;
  std::vector<double> y;
  std::vector<double> labels;
  for (int row = 0; row < 400; ++row) {
    x.push_back(std::floor(0.8 * row));
    labels.push_back(row % 3);
    y.push_back(10 + std::sin(row / 30.0) + std::fmod(x.back(), 7) + labels.back() + std::sin(row * row));
  }
  for (const Options& options : {Options{.causal = true}, Options{.degree = 1, .causal = true}}) {
    const Curve expected = smooth({.x = x, .y = y, .effects = labels}, options);
    Tracker tracker(options, {.keep = 50});
    CHECK_FALSE(tracker.latest());
    for (std::size_t row = 0; row < x.size(); ++row) {
      tracker.add({&x[row], 1}, {&y[row], 1}, {}, std::span(&labels[row], 1));
      const double earlier = x[row] - 1;
      CHECK_THROWS_AS(tracker.add({&earlier, 1}, {&y[row], 1}, {}, std::span(&labels[row], 1)), Error);
    }
    CHECK(tracker.latest().value_or(TrackedValue{}).y == expected.y.back());
    CHECK(tracker.curve().y == std::vector(expected.y.end() - 50, expected.y.end()));
    CHECK(expected.seasons.size() == (options.degree ? 0 : 1));
  }
}
