#pragma once

namespace kernreg {

// For rows that are one piece of a larger sample: what the whole sample says of their noise.
struct SharedNoise {
  // Between neighbouring distinct x.
  double correlation;
  // An average of the piece's rows, of total weight W, has this variance over W.
  double variance;
  // Of one new row.
  double rowVariance;
  // How many residuals' worth the variances rest on.
  double df;
};

}  // namespace kernreg
