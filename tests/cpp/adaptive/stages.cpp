#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>
#include <cmath>
#include <vector>

#include "estimators/adaptive/band.hpp"
#include "estimators/adaptive/constants.hpp"
#include "estimators/adaptive/cycles.hpp"
#include "estimators/adaptive/local_quintic.hpp"
#include "numerics/random.hpp"

using namespace kernreg;
using namespace kernreg::adaptive;
using Catch::Matchers::WithinAbs;
using Catch::Matchers::WithinRel;

namespace {

struct Rows {
  std::vector<double> x;
  std::vector<double> y;
  std::vector<double> weights;

  Observations observations() const { return {x, {}, y, weights, {}, {}}; }
  Runs merged(double resolution) const {
    return mergeRuns(observations(), takeCensus(observations()), resolution);
  }
};

// A sine of this frequency plus noise, on random x from 0 to about 1.
Rows wave(int size, double frequency, std::uint64_t seed = 1) {
  Random random(seed);
  Rows rows;
  double x = 0;
  for (int i = 0; i < size; ++i) {
    x -= std::log(random.uniform()) / size;
    rows.x.push_back(x);
    rows.y.push_back(std::sin(frequency * x) + 0.3 * random.normal());
    rows.weights.push_back(0.5 + random.uniform());
  }
  return rows;
}

}  // namespace

TEST_CASE("a run gives the residual sums of its rows about any line") {
  const Rows rows = wave(1000, 6);
  const Runs runs = rows.merged(40);
  REQUIRE(runs.merged());
  const auto scaledResidual = [&](int i) {
    return rows.weights[i] / runs.unitWeight * (rows.y[i] - 0.2 - 0.7 * runs.scale * rows.x[i]);
  };
  for (int run = 0; run < runs.size(); ++run) {
    ResidualSums expected;
    for (int i = runs.rowsBefore[run]; i < runs.rowsBefore[run + 1]; ++i) {
      expected.squares += square(scaledResidual(i));
      if (i > 0) expected.neighbours += scaledResidual(i) * scaledResidual(i - 1);
    }
    const ResidualSums sums = runs.scatter[run].residuals.about(runs.y[run] - 0.2 - 0.7 * runs.x[run], 0.7);
    CHECK_THAT(sums.squares, WithinAbs(expected.squares, 1e-10));
    CHECK_THAT(sums.neighbours, WithinAbs(expected.neighbours, 1e-10));
  }
}

TEST_CASE("bandwidths come from the mean distance to the nearest rows") {
  const Runs runs = wave(100, 6).merged(100);
  const Axis axis = linearAxis(runs);
  const int nearest = GENERATE(7, 40, 100);
  const double span = nearest / 100.0;
  const Column bandwidths = bandwidthsFor(runs, axis, span);
  for (int run = 0; run < runs.size(); ++run) {
    std::vector<double> distances;
    for (const double x : runs.x) distances.push_back(std::abs(x - runs.x[run]));
    std::ranges::sort(distances);
    double mean = 0;
    for (int k = 0; k < nearest; ++k) mean += distances[k] / nearest;
    const double expected = bandwidthPerReach * std::sqrt(span * axis.range * mean);
    CHECK_THAT(bandwidths[run], WithinRel(std::max(expected, minBandwidth * distances[1]), 1e-9));
  }
}

TEST_CASE("without its ridges, a local fit reproduces a quintic and its derivatives") {
  Rows rows = wave(80, 6);
  for (std::size_t i = 0; i < rows.x.size(); ++i) rows.y[i] = integerPower(rows.x[i], 5);
  Design design(rows.merged(100));
  design.stiffness = 0;
  const double scale = design.runs.scale;
  for (const int run : {0, 41, 79}) {
    const LocalQuintic fit(design, design.axes[0], run, 0.2 * scale, false);
    CHECK_THAT(fit.value(), WithinAbs(rows.y[run], 1e-10));
    CHECK_THAT(fit.derivative(1) * scale, WithinAbs(5 * integerPower(rows.x[run], 4), 1e-8));
    CHECK_THAT(fit.derivative(2) * square(scale), WithinAbs(20 * integerPower(rows.x[run], 3), 1e-7));
  }
}

TEST_CASE("a cycle is found at its frequency, and none in plain noise") {
  const auto cycleIn = [](const Rows& rows) {
    const Runs runs = rows.merged(1000);
    Candidate zero;
    zero.fit = Column(runs.size(), 0.0);
    const std::optional<Cycle> cycle = findCycle(runs, zero);
    return cycle ? cycle->frequency * runs.scale : 0;
  };
  CHECK_THAT(cycleIn(wave(600, 300)), WithinAbs(300, 3));
  CHECK(cycleIn(wave(600, 0)) == 0);
}

TEST_CASE("cells with counts and scatter give the model of the tied rows behind them") {
  constexpr int cells = 60;
  constexpr int perCell = 5;
  const Rows rows = wave(cells * perCell, 6);
  std::vector<double> x;
  std::vector<std::uint32_t> firstRow{0};
  std::vector<double> means(cells, 0.0);
  std::vector<double> scatter(cells, 0.0);
  for (int cell = 0; cell < cells; ++cell) {
    x.push_back(cell);
    firstRow.push_back((cell + 1) * perCell);
    for (int i = 0; i < perCell; ++i) means[cell] += rows.y[cell * perCell + i] / perCell;
    for (int i = 0; i < perCell; ++i) scatter[cell] += square(rows.y[cell * perCell + i] - means[cell]);
  }
  const std::vector<double> counts(cells, perCell);
  const Model ofRows = fitModel({x, firstRow, rows.y, {}, {}, {}}, {});
  const Model ofCells = fitModel({x, {}, means, counts, counts, scatter}, {});
  const BlendedCurve fromRows(ofRows, 1, 0);
  const BlendedCurve fromCells(ofCells, 1, 0);
  for (const double at : ofRows.design.runs.x) {
    CHECK_THAT(fromCells.at(at), WithinAbs(fromRows.at(at), 1e-10));
    CHECK_THAT(Band(fromCells, {}).halfWidth(at), WithinRel(Band(fromRows, {}).halfWidth(at), 1e-9));
  }
}

TEST_CASE("awkward designs and weights give finite curves and bands") {
  Random random(7);
  for (int trial = 0; trial < 400; ++trial) {
    const int size = 4 + random.below(trial % 10 == 0 ? 400 : 30);
    const double gapSpread = 6 * random.uniform() * random.below(2);
    const double weightSpread = 8 * random.uniform() * random.below(2);
    const double noise = random.below(3) * 0.5;
    Rows rows;
    for (int i = 0; i < size; ++i) {
      const double last = i > 0 ? rows.x.back() : 0;
      rows.x.push_back(
          std::max(std::nextafter(last + 1e-9, infinity), last + std::exp(gapSpread * random.normal())));
      const double y = std::sin(0.2 * i) + noise * random.normal() / random.uniform();
      rows.y.push_back(trial % 3 == 0 ? std::round(y / 2) : y);
      rows.weights.push_back(i > 3 && random.below(8) == 0 ? 0 : std::exp(weightSpread * random.normal()));
    }
    const Model model = fitModel(rows.observations(), {static_cast<int>(3 * random.below(2)), true});
    const BlendedCurve curve(model, std::exp(2 * random.normal()), random.below(3));
    INFO("trial " << trial);
    const Runs& runs = model.design.runs;
    std::optional<Band> band;
    if (model.noise.df >= 0.5) band.emplace(curve, IntervalOptions{});
    bool finite = true;
    for (int k = -2; k < 33; ++k) {
      const double at = mix(runs.x.front(), runs.x.back(), k / 30.0);
      finite = finite && std::isfinite(curve.at(at)) && (!band || std::isfinite(band->halfWidth(at)));
    }
    CHECK(finite);
  }
}
