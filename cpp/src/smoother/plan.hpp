#pragma once

#include "smoother/table.hpp"
#include "smoother/terms.hpp"

namespace kernreg {

// Which columns there are beside x and y.
struct GivenColumns {
  std::optional<WeightType> weights = {};
  bool trials = false;
  bool cluster = false;
  bool effects = false;

  static GivenColumns of(const SampleFacts& facts) {
    return {facts.weightType, facts.hasTrials, facts.hasClusters, facts.hasLabels};
  }
};

// Sets an option by its name in the table. Fails on an unknown name, or a number out of range.
void setOption(Options& options, std::string_view name, OptionValue value);

// A call's options, checked against the table and with their defaults. The options must outlive it.
class Plan {
 public:
  Plan(const Options& options, std::string_view call, GivenColumns columns, Methods methods);

  const EstimatorRow& estimator() const { return estimator_; }
  const ResolvedOptions& options() const { return options_; }
  // The same for one level of a quantile curve.
  Plan atLevel(double level) const {
    Plan plan = *this;
    plan.options_.level = level;
    return plan;
  }

  // The estimator, inside the wrappers that the options ask for.
  EstimatorPointer create(PreparedSample& data) const { return create(data, options_, methods_.wrappers); }
  // Sets what a curve reports of its estimator.
  void label(Curve& curve) const;

 private:
  EstimatorPointer create(PreparedSample& data, const ResolvedOptions& options,
                          std::span<const WrapperRow> wrappers) const;
  bool looksForSeasons() const;
  void checkConflicts() const;
  void checkEstimatorTakesAll() const;

  Methods methods_;
  const CallRow& call_;
  Settings asked_;
  const EstimatorRow& estimator_;
  ResolvedOptions options_;
};

}  // namespace kernreg
