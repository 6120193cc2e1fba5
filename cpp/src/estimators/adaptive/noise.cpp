#include "estimators/adaptive/noise.hpp"

#include <cmath>

#include "estimators/adaptive/constants.hpp"
#include "estimators/adaptive/variance.hpp"

namespace kernreg::adaptive {
namespace {

// How many times the variance of a long average exceeds that of independent noise, when neighbours have
// this correlation and a share `white` of the variance is independent.
double longRunFactor(double correlation, double white) {
  const double persistence = std::max(correlation, std::min(maxCorrelation, correlation / (1 - white)));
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
    const double used = dfSpent(pilot.leverage[run]);
    const double massOfOne = (scatter.mass + scatter.tieMass) / runs.rowsIn(run);
    const double mass = std::max(0.0, scatter.mass - used * massOfOne);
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
  noise.pilotDf = pilot.df;
  const double residuals = (dependence.poolsTies ? runs.rows() : runs.sites) - spent;
  noise.df = residuals;

  noise.variance = smoothVariance(evidence, std::max(1.0, noise.df), design.covariate, design.minVariance);

  double longRun = 1;
  if (!dependence.poolsTies && varianceOf(ofSites) > 0) {
    noise.rowFactor = varianceOf(ofSites + ofTies) / varianceOf(ofSites);
    // Copied rows still count as rows.
    if (!dependence.tiesShareNoise) noise.intervalFactor = noise.rowFactor;
  }
  if (rho > 0) {
    const double white =
        std::max(0.0, std::min(varianceOf(ofTies) / varianceOf(ofSites), 1 - rho / maxSharedCorrelation));
    const double corrected =
        std::min(correlationLimit(runs.sites), rho + correlationBias * (1 + rho) * pilot.df / runs.sites);
    longRun = longRunFactor(rho, white);
    // The innovations' variance is known well, so the noise's own rises with its correlation.
    noise.intervalFactor =
        longRunFactor(corrected, white) / longRun * (1 - square(rho)) / (1 - square(corrected));
    noise.rowFactor /= longRun;
    noise.df = std::max(3.0, noise.df * (1 - rho) / (1 + rho));
  }

  noise.ownDf = std::min(noise.df, std::max(3.0, bootstrapWindow * residuals / pilot.df));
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
