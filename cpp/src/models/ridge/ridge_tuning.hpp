#pragma once

#include <optional>

#include "models/ridge/ridge_loss.hpp"

namespace kernreg::models {

// What is known beforehand. The rest is to be chosen.
struct RidgeRequest {
  std::vector<std::optional<double>> gammas;
  std::optional<double> alpha;
  // Whether the chosen γ may differ from column to column.
  bool separately = true;
};

struct RidgeTuning {
  std::vector<double> gammas;
  double alpha = 1;
};

// Minimises the leave-one-out error. The kernel's own γ are ignored.
RidgeTuning tuneRidge(const RidgeRows& rows, const RidgeKernel& kernel, const RidgeRequest& request);

}  // namespace kernreg::models
