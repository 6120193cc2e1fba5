#include "multivariate/fit/aliases.hpp"

#include <algorithm>

#include "multivariate/data/spread.hpp"
#include "multivariate/fit/local_fit.hpp"

namespace kernreg::multivariate {
namespace {

// Marks the terms that follow from earlier ones on all of these rows, whatever their weights.
Basis withAliases(Basis basis, Sample rows) {
  Window everything{&kernelNamed("uniform"), false, std::vector<double>(rows.columns())};
  std::vector<double> middle(rows.columns());
  Column squared(rows.size(), 1.0);
  for (int j = 0; j < rows.continuous; ++j) {
    const Values x = rows.data.x.column(j);
    const Moments bulk{median(x), robustSpread(x)};
    const double width = extentOf(x).length();
    everything.inverseBandwidth[j] = width > 0 ? 0.5 / width : 0;
    middle[j] = bulk.mean;
    for (std::size_t i = 0; i < x.size(); ++i) squared[i] += square(bulk.standardise(x[i]));
  }
  // Far rows are weighed down, or beside one of them all the columns would seem to move together.
  rows.data.weights = std::move(squared);
  for (double& weight : rows.data.weights) weight = 1 / integerPower(weight, basis.back().degree);

  const RowTree tree(rows, everything, false);
  Neighbourhood neighbourhood(rows, tree);
  neighbourhood.gather(everything, middle);
  LocalFit fit(neighbourhood, std::move(basis));
  fit.sum([](Block&) {});
  fit.equations().markAliases();
  return fit.equations().basis();
}

}  // namespace

// Some of the rows can show that no term is aliased, but only all of them that one is.
Basis basisFor(const Sample& sample, int degree) {
  Basis basis = polynomialBasis(sample.continuous, degree);
  if (basis.size() == 1) return basis;
  const std::size_t sampled = std::min(sample.size(), 500 + 2 * basis.size());
  Indices some(sampled);
  for (std::size_t i = 0; i < sampled; ++i) some[i] = std::uint64_t{i} * sample.size() / sampled;
  Basis marked = withAliases(basis, sample.take(some));
  if (sampled == sample.size() || std::ranges::none_of(marked, &Term::aliased)) return marked;
  return withAliases(basis, sample.take(rowRange(0, sample.size())));
}

}  // namespace kernreg::multivariate
