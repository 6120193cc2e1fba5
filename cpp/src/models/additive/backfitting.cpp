#include "models/additive/backfitting.hpp"

#include <cmath>
#include <numeric>

#include "models/shared/least_squares.hpp"
#include "multivariate/linear/linear_algebra.hpp"
#include "numerics/progress.hpp"

namespace kernreg::models {
namespace {

// Anderson's (1965) acceleration. A plain cycle removes only 1 − ρ² of the error when two columns have
// correlation ρ. This mixes the last few cycles' results so that their moves would most nearly cancel, which
// reaches the same fixed point far sooner.
class Acceleration {
 public:
  // Takes a cycle's result and how far it moved, and gives the start for the next.
  Column next(Column result, Column move) {
    history_.push_front({std::move(result), std::move(move)});
    if (history_.size() > depth) history_.pop_back();
    const auto& [latest, latestMove] = history_.front();

    const int count = static_cast<int>(history_.size()) - 1;
    Table changes(latest.size(), count + 1);
    for (int k = 0; k <= count; ++k) {
      std::ranges::copy(latestMove, changes.column(k).begin());
      if (k < count) addMultiple(changes.column(k), -1, history_[k + 1].move);
    }
    const LeastSquares fit(crossProduct(changes, changes));
    Column start = latest.copy();
    for (int k = 0; k < fit.rank(); ++k) {
      addMultiple(start, -fit.coefficients()[k], latest);
      addMultiple(start, fit.coefficients()[k], history_[k + 1].result);
    }
    return start;
  }

 private:
  struct Step {
    Column result;
    Column move;
  };

  static constexpr std::size_t depth = 16;
  std::deque<Step> history_;
};

}  // namespace

Backfitting::Backfitting(std::deque<AdditiveTerm>& terms, Values y, Values weights)
    : terms_(terms), weights_(weights), residuals_(y), values_(terms.size()), dfs_(terms.size()) {}

void Backfitting::include(const ParametricTerm& parametric, Column coefficients, bool isFixed) {
  parametric_ = isFixed ? nullptr : &parametric;
  coefficients_ = std::move(coefficients);
  parametric.addTo(residuals_, -1, coefficients_);
}

void Backfitting::addToY(Values change) {
  addMultiple(residuals_, 1, change);
}

void Backfitting::refitParametric() {
  if (parametric_ == nullptr) return;
  const Column change = parametric_->fitTo(residuals_);
  parametric_->addTo(residuals_, -1, change);
  addMultiple(coefficients_, 1, change);
}

double Backfitting::meanSquare() const {
  double squares = 0;
  for (std::size_t row = 0; row < residuals_.size(); ++row)
    squares += weights_[row] * square(residuals_[row]);
  return squares / static_cast<double>(residuals_.size());
}

double Backfitting::residualDf() const {
  const double ofParametric = parametric_ != nullptr ? parametric_->rank() : 1;
  return static_cast<double>(residuals_.size()) - std::accumulate(dfs_.begin(), dfs_.end(), ofParametric);
}

void Backfitting::chooseSmoothers() {
  // At first every term chooses by y itself. Otherwise the first of two columns that move together would take
  // what they share, and leave the second no reason to bend.
  const Column y = cycles_ == 0 ? residuals_.copy() : Column();
  const auto rows = static_cast<double>(residuals_.size());
  for (std::size_t j = 0; j < terms_.size(); ++j) {
    reportProgress(static_cast<double>(j) / static_cast<double>(terms_.size()));
    AdditiveTerm& term = terms_[j];
    // The other terms have absorbed some of the noise. Unless it is put back, each term takes the data for
    // cleaner than they are, and absorbs more.
    const double shrinkage = std::max(residualDf(), 1.0) / std::max(rows - 1 - dfs_[j], 1.0);
    Column restored(residuals_.size(), 0.0);
    addMultiple(restored, 1 / std::sqrt(shrinkage), residuals_);
    if (!values_[j].empty()) {
      term.addTo(restored, 1, values_[j]);
      term.addTo(residuals_, 1, values_[j]);
    }
    term.choose(cycles_ == 0 ? y : restored, terms_.size() == 1);
    values_[j] = term.smooth(residuals_);
    term.addTo(residuals_, -1, values_[j]);
    dfs_[j] = term.df();
  }
  refitParametric();
  ++cycles_;
}

void Backfitting::cycle() {
  for (std::size_t j = 0; j < terms_.size(); ++j) {
    terms_[j].addTo(residuals_, 1, values_[j]);
    values_[j] = terms_[j].smooth(residuals_);
    terms_[j].addTo(residuals_, -1, values_[j]);
  }
  refitParametric();
  ++cycles_;
}

Column Backfitting::state() const {
  std::size_t size = coefficients_.size();
  for (const Column& values : values_) size += values.size();
  Column all(size);
  double* next = all.data();
  for (const Column& values : values_) next = std::ranges::copy(values, next).out;
  std::ranges::copy(coefficients_, next);
  return all;
}

void Backfitting::moveTo(Values state) {
  for (std::size_t j = 0; j < terms_.size(); ++j) {
    const Values wanted = state.first(values_[j].size());
    state = state.subspan(wanted.size());
    addMultiple(values_[j], -1, wanted);
    terms_[j].addTo(residuals_, 1, values_[j]);
    values_[j] = Column(wanted);
  }
  if (parametric_ == nullptr) return;
  addMultiple(coefficients_, -1, state);
  parametric_->addTo(residuals_, 1, coefficients_);
  coefficients_ = Column(state);
}

bool Backfitting::converge(double tolerance, int maxCycles) {
  Acceleration acceleration;
  for (int done = 1; !terms_.empty() || parametric_ != nullptr; ++done) {
    Column move = state();
    cycle();
    Column result = state();
    addMultiple(move, -1, result);
    const Extent moved = extentOf(move);
    if (std::max(-moved.min, moved.max) <= tolerance) break;
    if (done >= maxCycles) return false;
    moveTo(acceleration.next(std::move(result), std::move(move)));
  }
  return true;
}

}  // namespace kernreg::models
