#include "kernreg/adaptive/noise.hpp"

#include <cmath>

#include "kernreg/adaptive/constants.hpp"
#include "kernreg/support/simd.hpp"

namespace kernreg::adaptive {
namespace {

// A sum of squares and its mass, whose ratio estimates a variance.
using Evidence = Pair;

double varianceOf(Evidence evidence) {
  return evidence[1] > 0 ? std::max(0.0, evidence[0]) / evidence[1] : 0;
}

// Smooths the blocks with a Gaussian whose sd is `width` blocks. Returns the cost of predicting each block
// from the others.
double smoothBlocks(const Buffer<Evidence>& blocks, Evidence prior, double width, Column& variances) {
  const int size = static_cast<int>(blocks.size());
  const double overall = varianceOf(prior);
  const auto shrunk = [&](Evidence evidence) {
    return mix(varianceOf(evidence), overall, overallVarianceShare);
  };
  Column kernel(size);
  for (int k = 0; k < size; ++k) kernel[k] = k == 0 ? 0 : exponential(-0.5 * square(k / width));

  double cost = 0;
  for (int block = 0; block < size; ++block) {
    Evidence others = prior;
    for (int k = 0; k < size; ++k) others += kernel[std::abs(k - block)] * blocks[k];
    cost += blocks[block][0] / shrunk(others) + blocks[block][1] * std::log(shrunk(others));
    variances[block] = shrunk(others + blocks[block]);
  }
  return cost / prior[1];
}

// The variance at each run: an average of smooths of several widths, a constant among them, each weighted
// by its likelihood. `count` is the number of residuals behind the evidence.
Column smoothVariance(const Buffer<Evidence>& evidence, double count, double least) {
  const int runs = static_cast<int>(evidence.size());
  const int size = std::clamp(runs / 3, 1, varianceBlocks);
  Buffer<Evidence> blocks(size, Evidence{});
  Evidence total{};
  for (int run = 0; run < runs; ++run) {
    blocks[run * size / runs] += evidence[run];
    total += evidence[run];
  }
  if (varianceOf(total) <= least) return Column(runs, least);

  Column average(size, 0.0);
  Column variances(size);
  double leastCost = infinity;
  double shares = 0;
  for (const double width : {infinity, 0.32, 0.16, 0.08, 0.04, 0.02}) {
    if (width * count < 4) break;
    const double cost =
        smoothBlocks(blocks, total / count, width * size, variances) - (width == infinity ? 1 : 0);
    const double kept = exponential(std::min(0.0, cost - leastCost) / 2);
    leastCost = std::min(leastCost, cost);
    const double share = exponential((leastCost - cost) / 2);
    shares = kept * shares + share;
    for (int block = 0; block < size; ++block)
      average[block] = kept * average[block] + share * variances[block];
  }

  Column variance(runs);
  for (int run = 0; run < runs; ++run) {
    const double place = std::clamp((run + 0.5) * size / runs - 0.5, 0.0, size - 1.0);
    const int block = static_cast<int>(place);
    variance[run] = mix(average[block], average[std::min(block + 1, size - 1)], place - block) / shares;
  }
  return variance;
}

// How many times the variance of a long average exceeds that of independent noise, when neighbours have
// this correlation and a share `white` of the variance is independent.
double longRunFactor(double correlation, double white) {
  const double persistence = std::min(mostCorrelation, correlation / (1 - white));
  return 1 + 2 * correlation / (1 - persistence);
}

}  // namespace

Noise estimateNoise(const Design& design, const Candidate& pilot, const Dependence& dependence) {
  const Runs& runs = design.runs;
  const double rho = dependence.correlation;
  Buffer<Evidence> evidence(runs.size());
  Evidence ofSites{};
  Evidence ofTies{};
  double spent = 0;
  double previousSquares = 0;
  for (int run = 0; run < runs.size(); ++run) {
    const Scatter& scatter = runs.scatter[run];
    const ResidualSums sums = residualSums(runs, pilot, run);
    const double used = freedomSpent(pilot.leverage[run]);
    const double mass = std::max(0.0, scatter.mass - used * runs.weight[run] / runs.rowsIn(run));
    // Σ (eᵢ − ρ eᵢ₋₁)² / (1 − ρ²), whose terms are independent.
    const double whitened =
        (sums.squares - 2 * rho * sums.neighbours + rho * rho * previousSquares) / (1 - rho * rho);
    const Evidence ties{scatter.tieSquares, scatter.tieMass};
    evidence[run] = Evidence{whitened, mass} + (dependence.poolsTies ? ties : Evidence{});
    ofSites += Evidence{whitened, mass};
    ofTies += ties;
    spent += used;
    previousSquares = sums.squares;
  }

  Noise noise;
  noise.correlation = rho;
  noise.freedom = (dependence.poolsTies ? runs.rows() : runs.sites) - spent;
  const double least = leastVariance * design.varianceOfY + 1e-300;
  noise.variance = smoothVariance(evidence, std::max(1.0, noise.freedom), least);

  double longRun = 1;
  if (!dependence.poolsTies && varianceOf(ofSites) > 0) {
    noise.rowFactor = varianceOf(ofSites + ofTies) / varianceOf(ofSites);
    // Copied rows still count as rows.
    noise.intervalFactor = noise.rowFactor;
  }
  if (rho > 0) {
    const double white = std::min(varianceOf(ofTies) / varianceOf(ofSites), 1 - rho / 0.85);
    const double shortfall = (1 + rho) * pilot.freedom / runs.sites;
    const auto corrected = [&](double bias) {
      const double correlation = std::min(mostCorrelation, rho + bias * shortfall);
      return longRunFactor(correlation, std::max(0.0, white)) * (1 - rho * rho) / (1 - square(correlation));
    };
    longRun = corrected(correlationBias);
    noise.intervalFactor = corrected(intervalCorrelationBias) / longRun;
    noise.rowFactor /= longRun;
    noise.freedom = std::max(3.0, noise.freedom * (1 - rho) / (1 + rho));
  }

  noise.ownVariance = Column(runs.size());
  for (int run = 0; run < runs.size(); ++run) {
    // A run that the pilot interpolates has no residual, and borrows from its neighbours.
    const Evidence borrowed = 0.05 * runs.scatter[run].mass * Evidence{noise.variance[run], 1};
    noise.ownVariance[run] = longRun * varianceOf(evidence[run] + borrowed);
    noise.variance[run] *= longRun;
  }
  return noise;
}

}  // namespace kernreg::adaptive
