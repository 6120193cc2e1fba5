#pragma once

#include "estimators/textbook/textbook.hpp"
#include "numerics/memo.hpp"

namespace kernreg {

// A pilot, and what rests on it.
struct TextbookEstimator::PilotState {
  struct Key {
    int robustPasses;
    Correlation correlation;

    bool operator==(const Key&) const = default;
  };

  PilotState(const SortedSample& sample, Key key);

  std::unique_ptr<Pilot> pilot;
  // Nothing if the pilot rejected no row.
  std::optional<Tree> robustMasses;
  Memo<Variances::Spec, Variances> variances;
};

struct TextbookEstimator::Cache {
  // All that a selector's answer depends on.
  struct SearchKey {
    const Selector* selector;
    const Tree* masses;
    std::string_view kernel;
    int degree;
    int derivative;
    Family family;
    PilotState::Key pilot;

    bool operator==(const SearchKey&) const = default;
  };

  explicit Cache(PreparedSample& /*data*/) {}

  Memo<PilotState::Key, PilotState> pilot;
  std::vector<std::pair<SearchKey, BandwidthSelection>> searches;
};

}  // namespace kernreg
