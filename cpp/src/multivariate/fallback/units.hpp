#pragma once

#include <optional>

#include "multivariate/data/dataset.hpp"

namespace kernreg {

// Rows that share all their predictors may share their noise too, as the pupils of a school or the copies of
// a row do. Each predicts its twins, so a model that is tuned on them learns to interpolate.
struct Units {
  Column labels;  // of each row
  // A row for each unit, with its mean y. The weights have the same total as before, but a large unit has
  // less than its share as far as its rows tell the same thing.
  Dataset means;
  double meanSize = 1;

  // Whether ties are the rule, so that standard errors must allow for them.
  bool areCommon() const { return meanSize >= 1.5; }
};

// None if there are clusters, which say more; if the noise model finds that tied rows share nothing; or if
// they are replicates on a grid, each of whose cells may have a mean of its own. With `frequency`, a weight
// counts as that many rows.
std::optional<Units> findUnits(const Dataset& data, bool frequency = false);

// The labels of the rows that are to be left out together, or none.
inline Values groupLabels(const Dataset& data, const std::optional<Units>& units) {
  return units ? units->labels : data.clusters;
}

}  // namespace kernreg
