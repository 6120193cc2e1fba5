#pragma once

#include <array>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "kernreg/error.hpp"
#include "kernreg/options.hpp"
#include "kernreg/results.hpp"

// Kernel regression on one predictor. Every call copies the rows that it is given, and fails with an Error.
namespace kernreg {

// Columns of equal length, in any order of x. A row that holds a NaN is left out.
struct Rows {
  std::span<const double> x;
  std::span<const double> y;
  std::optional<std::span<const double>> weights = {};
  WeightType weightType = WeightType::relative;
  // y counts successes out of so many, and the curve is their probability.
  std::optional<std::span<const double>> trials = {};
  // Rows with one label may share noise.
  std::optional<std::span<const double>> cluster = {};
  // Each label gets a level of its own, and the curve is that of the average label.
  std::optional<std::span<const double>> effects = {};
};

Curve smooth(const Rows& rows, const Options& options = {});

// The trend is the curve that `smooth` gives at the rows.
Decomposition decompose(const Rows& rows, const Options& options = {});

// A kernel density estimate of x, per unit of x.
Curve density(std::span<const double> x, const Options& options = {},
              std::optional<std::span<const double>> weights = {},
              WeightType weightType = WeightType::relative);

// The curves below which these shares of the rows lie, by level. They have the same x, and never cross.
std::map<double, Curve> quantiles(const Rows& rows, const std::vector<double>& levels = {0.1, 0.5, 0.9},
                                  const Options& options = {});

// The curve of the rows whose `by` is groups[0] less that of those whose `by` is groups[1], where both have
// rows. It has an interval, and a p-value for the two being equal everywhere. An error's group is 0 or 1.
Curve difference(const Rows& rows, std::span<const double> by, std::array<double, 2> groups,
                 const Options& options = {});

class PreparedSample;
class CellSummary;
class StreamTracker;

// Rows prepared once for many curves. It keeps what its calls have worked out, so use it on one thread at a
// time.
class Smoother {
 public:
  explicit Smoother(const Rows& rows);
  Smoother(Smoother&&) noexcept;
  Smoother& operator=(Smoother&&) noexcept;
  ~Smoother();

  Curve smooth(const Options& options = {});
  std::map<double, Curve> quantiles(const std::vector<double>& levels = {0.1, 0.5, 0.9},
                                    const Options& options = {});
  // Each row's weight in the estimate at x₀; NaN for a row that was left out.
  std::vector<double> influence(double x0, const Options& options = {});
  // What the selector that `options.bandwidth` names finds.
  BandwidthSelection selectBandwidth(const Options& options = {});
  Diagnostics diagnose(const Options& options = {});

 private:
  std::unique_ptr<PreparedSample> data_;
};

// Any number of rows, reduced to sums on cells `resolution` wide from which their curves follow.
class Summary {
 public:
  explicit Summary(double resolution, WeightType weightType = WeightType::relative);
  Summary(Summary&&) noexcept;
  Summary& operator=(Summary&&) noexcept;
  ~Summary();

  // An addition that fails changes nothing.
  void add(std::span<const double> x, std::span<const double> y,
           std::optional<std::span<const double>> weights = {});
  void merge(const Summary& other);
  Curve smooth(const Options& options = {});

 private:
  std::unique_ptr<CellSummary> cells_;
  std::size_t givenRows_ = 0;
};

// The causal curve of a stream, with the numbers of `causal = true`. Each row takes a constant time.
class Tracker {
 public:
  explicit Tracker(const Options& options = {}, const TrackerOptions& tracking = {});
  Tracker(Tracker&&) noexcept;
  Tracker& operator=(Tracker&&) noexcept;
  ~Tracker();

  // Rows come in order of x. An addition that fails changes nothing.
  void add(double x, double y, double weight = 1);
  void add(std::span<const double> x, std::span<const double> y,
           std::optional<std::span<const double>> weights = {},
           std::optional<std::span<const double>> effects = {});

  // Nothing until there is a row.
  std::optional<TrackedValue> latest();
  // The values that it holds, one for each distinct x.
  Curve curve();

 private:
  std::unique_ptr<StreamTracker> tracker_;
};

}  // namespace kernreg
