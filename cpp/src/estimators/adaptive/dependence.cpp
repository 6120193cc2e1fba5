#include "estimators/adaptive/dependence.hpp"

#include <cmath>

#include "estimators/adaptive/constants.hpp"
#include "estimators/adaptive/cycles.hpp"
#include "numerics/numbers.hpp"

namespace kernreg::adaptive {
namespace {

// A sum of squares, and the number of values in it.
struct Squares {
  double sum = 0;
  double count = 0;
};

// What a candidate leaves of the sites' y.
struct Misfit {
  double squares = 0;
  double correlation = 0;
  double spent = 0;
};

// What a comparison charges for a degree of freedom, and how many times it counts the prior on them.
struct Charges {
  double perDf;
  double prior;
};

struct Choice {
  int candidate = 0;
  double cost = infinity;

  void consider(int other, double otherCost) {
    if (otherCost < cost) *this = {other, otherCost};
  }
};

class Comparison {
 public:
  Comparison(const Design& design, const Candidates& candidates)
      : candidates_(candidates),
        misfits_(candidates.size(), Misfit{}),
        sites_(design.runs.sites),
        minVariance_(design.minVariance) {
    const Runs& runs = design.runs;
    // Each run counts by its precision, or the noisiest stretch would decide for all.
    Column precision(runs.size());
    double mass = 0;
    double tieMass = 0;
    for (int run = 0; run < runs.size(); ++run) {
      precision[run] = design.roughVariance[0] / design.roughVariance[run];
      mass += runs.scatter[run].mass;
      tieMass += runs.scatter[run].tieMass;
      ties_.sum += precision[run] * runs.scatter[run].tieSquares;
    }
    ties_.count = runs.rows() - sites_;
    if (tieMass > 0) ties_.sum *= ties_.count / tieMass;

    for (std::size_t k = 0; k < candidates.size(); ++k) {
      ResidualSums total;
      for (int run = 0; run < runs.size(); ++run) {
        const ResidualSums sums = residualSums(runs, candidates[k], run);
        total.squares += precision[run] * sums.squares;
        total.neighbours += precision[run] * sums.neighbours;
        misfits_[k].spent += dfSpent(candidates[k].leverage[run]);
      }
      misfits_[k].squares = std::max(0.0, total.squares) * sites_ / mass;
      if (total.squares > minVariance_ * mass) {
        misfits_[k].correlation = std::clamp(total.neighbours / total.squares, 0.0, correlationLimit(sites_));
      }
    }
  }

  void ignoreTies() { ties_ = {}; }
  // From now on, only candidates at least this flexible are considered.
  void require(double df) { minDf_ = df; }
  double correlation(int candidate) const { return misfits_[candidate].correlation; }
  bool isCorrelated(int candidate, double minGain) const {
    return -sites_ * std::log(1 - square(correlation(candidate))) > minGain;
  }

  Choice bestIfIndependent(Charges charges) const {
    Choice best;
    for (int k = 0; k < size(); ++k) {
      best.consider(k, cost(k, {misfits_[k].squares + ties_.sum, sites_ + ties_.count}, charges));
    }
    return best;
  }

  // Tied rows then share part of their noise, so their scatter has a variance of its own.
  Choice bestIfCorrelated(Charges charges) const {
    Choice best;
    for (int k = 0; k < size(); ++k) {
      if (!isCorrelated(k, correlationCost)) continue;
      const Squares whitened{misfits_[k].squares * (1 - square(correlation(k))), sites_};
      best.consider(k, cost(k, whitened, charges) + tieCost() + correlationCost);
    }
    return best;
  }

  // The same, with independent sites.
  Choice bestIfTiesShareNoise(Charges charges) const {
    Choice best;
    for (int k = 0; k < size(); ++k) {
      best.consider(k, cost(k, {misfits_[k].squares, sites_}, charges) + tieCost() + correlationCost);
    }
    return best;
  }

 private:
  double tieCost() const {
    return ties_.count > 0 ? ties_.count * std::log(ties_.sum / ties_.count + minVariance_) : 0;
  }
  int size() const { return static_cast<int>(candidates_.size()); }

  // The last term, as in AICc, guards against a variance estimated from almost nothing.
  double cost(int k, Squares squares, Charges charges) const {
    const double left = squares.count - misfits_[k].spent;
    if (left < 0.5 || candidates_[k].df < minDf_) return infinity;
    return squares.count * std::log(squares.sum / left + minVariance_) + charges.perDf * candidates_[k].df +
           (2 * squares.count + square(candidates_[k].df)) / left + charges.prior * priorCost(candidates_[k]);
  }

  const Candidates& candidates_;
  Buffer<Misfit> misfits_;
  Squares ties_;
  double sites_;
  double minVariance_;
  double minDf_ = 0;
};

// The degrees of freedom needed to follow a cycle that `chosen` leaves behind, or 0 if none is worth it.
double dfForCycle(const Runs& runs, const Candidates& candidates, const Candidate& chosen) {
  const std::optional<Cycle> cycle = findCycle(runs, chosen);
  if (!cycle) return 0;
  for (const Candidate& candidate : candidates) {
    if (candidate.axis != 0 || candidate.middleBandwidth * cycle->frequency > cycleResolution) continue;
    const double added = candidate.df - chosen.df;
    return added > 0 && cycle->strength > cycleRepayment * added ? candidate.df : 0;
  }
  return 0;
}

}  // namespace

double correlationLimit(double sites) {
  return std::max(maxCorrelation, 1 - minCorrelationTimes / sites);
}

double dfSpent(double leverage) {
  return 1 - square(1 - leverage) * (1 + squaredWeightsPerLeverage * leverage);
}

Dependence judgeDependence(const Design& design, const Candidates& candidates, bool allowCorrelation,
                           bool summarised) {
  const Runs& runs = design.runs;
  Comparison comparison(design, candidates);
  const bool tiesAreCopies =
      runs.sites >= minSitesForCopies && runs.copies > copiedShare * (runs.rows() - runs.sites);
  const Charges separating{separatingCost, separatingPrior};
  // A summary's cell hides copies, and noise that is correlated over less than its width.
  const bool tiesShareNoise =
      summarised && allowCorrelation && !tiesAreCopies && runs.sites >= minSitesForCorrelation &&
      comparison.bestIfTiesShareNoise(separating).cost < comparison.bestIfIndependent(separating).cost;
  if (tiesAreCopies || tiesShareNoise) comparison.ignoreTies();

  // Chance often passes the test for correlation, but seldom this one, which calls for a much slower fit.
  const auto isStructured = [&](int pilot) { return comparison.isCorrelated(pilot, 2 * correlationCost); };

  // A cycle is curve, however well AR(1) noise mimics it. Each one found narrows the choice.
  while (allowCorrelation && runs.sites >= minSitesForCorrelation) {
    if (!(comparison.bestIfCorrelated(separating).cost < comparison.bestIfIndependent(separating).cost))
      break;
    const int pilot = comparison.bestIfCorrelated({correlatedPilotCost, correlatedPilotPrior}).candidate;
    const double needed = dfForCycle(runs, candidates, candidates[pilot]);
    // A summary has few sites, so a closer look costs it little.
    if (needed == 0) return {pilot, comparison.correlation(pilot), false, summarised || isStructured(pilot)};
    comparison.require(needed);
  }
  const int pilot = comparison.bestIfIndependent({pilotCost, 0}).candidate;
  return {pilot, 0, !tiesAreCopies && !tiesShareNoise, isStructured(pilot), tiesShareNoise};
}

}  // namespace kernreg::adaptive
