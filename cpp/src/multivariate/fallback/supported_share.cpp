#include "multivariate/fallback/supported_share.hpp"

#include <algorithm>
#include <numeric>

#include "multivariate/data/groups.hpp"
#include "multivariate/data/row_order.hpp"
#include "multivariate/linear/linear_algebra.hpp"
#include "numerics/progress_stage.hpp"

namespace kernreg {
namespace {

// Beside so many independent rows, a model's own tuning needs no second opinion.
constexpr double ampleGroups = 20'000;
constexpr std::size_t maxFolds = 5;
// Tuning adds a fixed amount to what a model explains. Beside a clear departure, whose slope has a smaller
// standard error than this, that amount counts for less and less.
constexpr double clearError = 0.25;
// Each part's share is found given the others', so many times over.
constexpr int sweeps = 8;
// No row counts for more than one whose errors are so many times those that few rows exceed.
constexpr double wildMultiple = 3;
constexpr double fewExceed = 0.95;

// At each held-out row: what the line misses, and what the model would add.
struct HeldOut {
  Column misses;
  Table departures;
};

HeldOut crossValidate(const Dataset& rows, const Groups& groups, std::size_t folds, int parts,
                      const ShareOptions& options, Departures departures) {
  HeldOut result{Column(rows.size(), 0.0), Table(rows.size(), parts, 0)};
  ProgressStage stage(0, 0);
  for (std::size_t fold = 0; fold < folds; ++fold) {
    stage.advance(static_cast<double>(fold + 1) / static_cast<double>(folds));
    const auto isHeldOut = [&](std::size_t row) { return groups.ofRow[row] % folds == fold; };
    const Indices heldOut = rowsWhere(rows.size(), isHeldOut);
    Dataset training = rows.take(rowsWhere(rows.size(), [&](std::size_t row) { return !isHeldOut(row); }));
    const Table locations = rows.x.take(heldOut);
    const LinearFit line(training, options.factors, options.family);
    const Column linear = line.predict(locations);
    const Table added = departures(std::move(training), line, locations);
    for (std::size_t i = 0; i < heldOut.size(); ++i) {
      const double miss = rows.y[heldOut[i]] - linear[i];
      double size = 0;
      for (int k = 0; k < parts; ++k) size += std::abs(added(i, k));
      if (size == 0 || !std::isfinite(size + std::abs(miss))) continue;
      result.misses[heldOut[i]] = miss;
      for (int k = 0; k < parts; ++k) result.departures(heldOut[i], k) = added(i, k);
    }
  }
  return result;
}

// The mean of a normal distribution that is cut to [0, 1].
double meanWithinUnitInterval(double centre, double spread) {
  constexpr int steps = 200;
  const double mode = std::clamp(centre, 0.0, 1.0);
  // Far from its centre, the density dies away the sooner.
  const double reach = 8 * spread / (1 + std::abs(centre - mode) / spread);
  if (!(reach > 1e-12)) return mode;
  double moment = 0;
  double total = 0;
  for (int step = 0; step < steps; ++step) {
    const double share = mix(std::max(0.0, mode - reach), std::min(1.0, mode + reach), (step + 0.5) / steps);
    const double density = exponential((mode - share) * (mode + share - 2 * centre) / (2 * square(spread)));
    moment += density * share;
    total += density;
  }
  return moment / total;
}

// A far or wild row would decide alone, by an error that both fits make, so it is scaled down. A great error
// that only one of them makes is what we are looking for, and stays.
void tameWildRows(HeldOut& heldOut) {
  Column lesser(heldOut.misses.size());
  Column greater(lesser.size());
  for (std::size_t row = 0; row < lesser.size(); ++row) {
    double left = heldOut.misses[row];
    for (int k = 0; k < heldOut.departures.columns(); ++k) left -= heldOut.departures(row, k);
    lesser[row] = std::min(std::abs(heldOut.misses[row]), std::abs(left));
    greater[row] = std::max(std::abs(heldOut.misses[row]), std::abs(left));
  }
  const double limit = wildMultiple * quantile(greater, fewExceed);
  for (std::size_t row = 0; row < lesser.size(); ++row) {
    const double unit = limit > 0 ? std::max(lesser[row], limit) : greater[row];
    if (unit == 0) continue;
    heldOut.misses[row] /= unit;
    for (int k = 0; k < heldOut.departures.columns(); ++k) heldOut.departures(row, k) /= unit;
  }
}

// The slope of the misses on the departures. Its standard error lets a group's rows share noise.
double stackingWeight(const Dataset& rows, const Groups& groups, Values misses, Values departures,
                      double optimism) {
  Column weighted(departures);
  for (std::size_t row = 0; row < rows.size(); ++row) weighted[row] *= rows.weight(row);
  const double squares = dot(weighted, departures);
  const double slope = dot(weighted, misses) / squares;

  Column scores(groups.count, 0.0);
  double meanSquare = 0;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const double residual = misses[row] - std::clamp(slope, 0.0, 1.0) * departures[row];
    scores[groups.ofRow[row]] += weighted[row] * residual;
    meanSquare += rows.weight(row) * square(residual) / static_cast<double>(rows.size());
  }
  // Where one group decides the slope, its own residual hides the error.
  const double error = std::sqrt(std::max(dot(scores, scores), meanSquare * squares)) / squares;
  const double flattery = optimism * square(error) / std::hypot(error, clearError);
  return std::isfinite(slope + flattery) ? meanWithinUnitInterval(slope - flattery, error) : 0;
}

// All the parts start at one share, so that two which cancel each other are never parted.
std::vector<double> stackingWeights(const Dataset& rows, const Groups& groups, const HeldOut& heldOut,
                                    double optimism) {
  const Table& departures = heldOut.departures;
  Column whole(rows.size(), 0.0);
  for (int k = 0; k < departures.columns(); ++k) addMultiple(whole, 1, departures.column(k));
  std::vector<double> shares(departures.columns(),
                             stackingWeight(rows, groups, heldOut.misses, whole, optimism));
  Column left = heldOut.misses.copy();
  addMultiple(left, -shares[0], whole);
  for (int sweep = 0; sweep < sweeps && shares.size() > 1; ++sweep) {
    for (int k = 0; k < departures.columns(); ++k) {
      addMultiple(left, shares[k], departures.column(k));
      shares[k] = stackingWeight(rows, groups, left, departures.column(k), optimism);
      addMultiple(left, -shares[k], departures.column(k));
    }
  }
  return shares;
}

}  // namespace

Shares supportedShares(const Dataset& data, int parts, const ShareOptions& options, Departures departures) {
  const Values counts = options.frequency ? Values(data.weights) : Values();
  const double allRows =
      counts.empty() ? static_cast<double>(data.size()) : std::accumulate(counts.begin(), counts.end(), 0.0);
  const double allGroups =
      options.groups.empty() ? allRows : static_cast<double>(countLabels(options.groups));
  if (allGroups > ampleGroups) return {std::vector<double>(parts, 1.0), 1};

  const Indices sampled = systematicSample(data, counts, options.maxRows);
  Dataset rows = data.take(sampled);
  if (options.frequency) rows.weights = {};
  const Groups groups = drawGroups(rows, take(options.groups, sampled));
  if (groups.count < 2) return {std::vector<double>(parts)};
  HeldOut heldOut = crossValidate(rows, groups, std::min(groups.count, maxFolds), parts, options, departures);
  tameWildRows(heldOut);
  Shares shares{stackingWeights(rows, groups, heldOut, options.optimism)};

  // The odds are those of signal to noise, and the noise falls as the groups grow in number.
  const double growth = std::max(1.0, allGroups / static_cast<double>(groups.count));
  double total = 0;
  for (int k = 0; k < parts; ++k) {
    double& share = shares.ofParts[k];
    share = share * growth / (share * growth + 1 - share);
    // A part counts in the whole by the size of what it adds.
    const double size =
        std::min(1e100, square(share) * dot(heldOut.departures.column(k), heldOut.departures.column(k)));
    total += size;
    if (size > 0) shares.overall = mix(shares.overall, share, size / total);
  }
  return shares;
}

}  // namespace kernreg
