#include "models/additive/backfitting.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>

#include "models/shared/preparation.hpp"
#include "models/support.hpp"
#include "multivariate/linear/linear_algebra.hpp"

using namespace kernreg;
using namespace kernreg::models;
using Catch::Matchers::WithinAbs;

namespace {

Column smoothAtRows(AdditiveTerm& term, Values values) {
  Column result(values.size(), 0.0);
  term.addTo(result, 1, term.smooth(values));
  return result;
}

}  // namespace

TEST_CASE("backfitting reaches the dense solution of f_j + S_j (the other f) = S_j y") {
  // Enough rows that the estimator merges some.
  constexpr int rows = 120;
  constexpr int count = 3;
  Dataset data = simulate(rows);
  standardise(data.y, data.weights);
  std::deque<AdditiveTerm> terms;
  for (int j = 0; j < count; ++j) terms.emplace_back(data.x.column(j), data.weights, AdditiveTerm::Options{});
  Backfitting backfitting(terms, data.y, data.weights);
  backfitting.chooseSmoothers();
  REQUIRE(backfitting.converge(1e-12, 100));

  Table system(count * rows, count * rows, 0);
  Table wanted(count * rows, 1);
  for (int j = 0; j < count; ++j) {
    std::ranges::copy(smoothAtRows(terms[j], data.y), &wanted(j * rows, 0));
    for (int i = 0; i < rows; ++i) {
      Column unit(rows, 0.0);
      unit[i] = 1;
      const Column response = smoothAtRows(terms[j], unit);
      for (int k = 0; k < count; ++k)
        std::ranges::copy(k == j ? unit : response, &system(j * rows, k * rows + i));
    }
  }
  Table normal = crossProduct(system, system);
  Table solution = crossProduct(system, wanted);
  REQUIRE(factorCholesky(normal));
  solveLower(normal, solution);
  solveUpper(normal, solution);

  for (int j = 0; j < count; ++j) {
    Column partial = backfitting.residuals().copy();
    const Values expected = solution.column(0).subspan(j * rows, rows);
    addMultiple(partial, 1, expected);
    const Column found = smoothAtRows(terms[j], partial);
    for (int i = 0; i < rows; ++i) CHECK_THAT(found[i], WithinAbs(expected[i], 1e-9));
  }
  for (int i = 0; i < rows; ++i) {
    const double fitted = solution(i, 0) + solution(rows + i, 0) + solution(2 * rows + i, 0);
    CHECK_THAT(backfitting.residuals()[i], WithinAbs(data.y[i] - fitted, 1e-9));
  }
}
