#pragma once

#include "estimators/adaptive/census.hpp"
#include "estimators/adaptive/weight_law.hpp"
#include "numerics/simd.hpp"

// Stage 1: the rows are merged into runs, which are all that the later stages see.
namespace kernreg::adaptive {

// A position relative to a run's mean.
struct Offset {
  double x;
  double y;
};

struct ResidualSums {
  double squares = 0;     // Of each site's residual.
  double neighbours = 0;  // Of each site's residual times the one before it.
};

// A run's ResidualSums, one in each lane, as a quadratic in the line that the residuals are taken from. It
// gives them for any smooth curve without the rows.
class ResidualProducts {
 public:
  // A site's residual will be multiplied by `scale`, and that of the site before it by `previousScale`.
  void add(Offset site, double scale, Offset previous, double previousScale) {
    const Double2 weight = scale * Double2{scale, previousScale};
    const Double2 x{site.x, previous.x};
    const Double2 y{site.y, previous.y};
    constant_ += weight * (site.y * y);
    byMiss_ += weight * (site.y + y);
    bySlope_ += weight * (site.y * x + site.x * y);
    byMissSquared_ += weight;
    byBoth_ += weight * (site.x + x);
    bySlopeSquared_ += weight * (site.x * x);
  }

  // About the line of this slope that passes `miss` below the run's mean.
  ResidualSums about(double miss, double slope) const {
    const Double2 sums = constant_ + miss * (byMiss_ + miss * byMissSquared_ - slope * byBoth_) +
                         slope * (slope * bySlopeSquared_ - bySlope_);
    return {sums[0], sums[1]};
  }

 private:
  Double2 constant_{};
  Double2 byMiss_{};
  Double2 bySlope_{};
  Double2 byMissSquared_{};
  Double2 byBoth_{};
  Double2 bySlopeSquared_{};
};

// What a run knows of the noise. Residuals are standardised by the WeightLaw, so a sum of squares is expected
// to be its mass times the variance of a row of average weight. A row's mass is 1, or less if it is an
// outlier.
struct Scatter {
  ResidualProducts residuals;
  double mass = 0;
  double tieSquares = 0;  // Of the rows about their sites.
  double tieMass = 0;
};

struct Runs {
  // Every x from here on is the caller's times this power of two, so that its unit cannot overflow a square.
  double scale = 1;
  Column x;      // Weighted means, increasing.
  Column lastX;  // Of each run's last site.
  Column y;
  Column weight;      // Scaled to a mean of 1 a row.
  Column precision;   // Of y, in rows of average weight.
  Column rowsBefore;  // One entry more than there are runs.
  Buffer<Scatter> scatter;
  double unitWeight = 1;  // The caller's weight that counts as 1.
  // Its mean over the rows: 1 if the weights are precisions.
  double weightOverPrecision = 1;
  double sites = 0;
  double copies = 0;  // Rows beyond the first at sites where all have the same y.
  double range = 0;   // The length of x that the rows would fill at their usual density.

  int size() const { return static_cast<int>(x.size()); }
  double rows() const { return rowsBefore.back(); }
  double rowsIn(int run) const { return rowsBefore[run + 1] - rowsBefore[run]; }
  bool merged() const { return size() < sites; }
  // The share of the rows that lie before the run's middle.
  double rank(int run) const { return (rowsBefore[run] + rowsBefore[run + 1]) / (2 * rows()); }
};

// Merges the entries of positive weight into about `resolution` runs, and never splits a site.
Runs mergeRuns(const Observations& data, const Census& census, double resolution, const WeightLaw& law = {});

}  // namespace kernreg::adaptive
