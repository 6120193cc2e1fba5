#include "kernreg/estimators/steps.hpp"

#include <cmath>

namespace kernreg {
namespace {

// The response to the jumps in one window.
class JumpSum {
 public:
  JumpSum(const Summer& summer, const StepResponse& step, Window window, int derivative)
      : summer_(summer), step_(step), window_(window), derivative_(derivative) {}

  double over(Range range) {
    summer_.visit(window_, range,
                  {.order = summer_.order(),
                   .mayOverhang = false,
                   .isNarrowEnough = [&](Frame cell) { return isNarrowEnough(cell); },
                   .onCell = [&](Frame cell, std::span<const Pair> moments) { addCell(cell, moments); },
                   .onPoints = [&](Range points) { addLoose(points); }});
    return sum_;
  }

 private:
  double u(double x) const { return (x - window_.centre) / window_.h; }

  bool isNarrowEnough(Frame cell) const {
    return cell.halfWidth > 0 && cell.halfWidth <= summer_.widestCell() * window_.h;
  }

  void addCell(Frame cell, std::span<const Pair> moments) {
    sum_ += step_.over(u(cell.centre), cell.halfWidth / window_.h, moments, derivative_);
  }

  // A Gaussian's tail mass is dear, so loose jumps are still gathered into cells where several lie close.
  void addLoose(Range points) {
    constexpr std::size_t fewestInCell = 6;
    const Values x = summer_.tree().x();
    const std::span<const Pair> jumps = summer_.tree().masses();
    const bool gathers = summer_.kernel().isGaussian() && !summer_.summation().direct;
    const double longestRun = gathers ? 2 * summer_.widestCell() * window_.h : 0;

    for (std::size_t first = points.begin, end = first; first < points.end; first = end) {
      while (end < points.end && x[end] - x[first] <= longestRun) ++end;
      const Frame cell = Frame::around(x[first], x[end - 1]);
      if (end - first >= fewestInCell && isNarrowEnough(cell)) {
        std::array<Pair, mostMoments> room{};
        const auto moments = std::span(room).first(summer_.order());
        addMoments(x.subspan(first, end - first), &jumps[first], nullptr, cell, moments);
        addCell(cell, moments);
      } else {
        for (std::size_t i = first; i < end; ++i) sum_ += step_.at(u(x[i]), derivative_) * jumps[i][1];
      }
    }
  }

  const Summer& summer_;
  const StepResponse& step_;
  Window window_;
  int derivative_;
  double sum_ = 0;
};

}  // namespace

double StepResponse::at(double u, int derivative) const {
  if (derivative == 0) return tail_(u);
  if (kernel_.isCompact() && std::abs(u) >= 1) return 0;
  std::array<double, 2> taylor{};
  kernel_.expand(u, 1, taylor);
  return derivative == 1 ? taylor[0] : -taylor[1];
}

double StepResponse::over(double a, double s, std::span<const Pair> moments, int derivative) const {
  std::array<double, mostMoments> taylor{};
  kernel_.expand(a, s, std::span(taylor).first(moments.size()));
  double sum = at(a, derivative) * moments[0][1];
  for (std::size_t k = 1; k < moments.size(); ++k) {
    const std::array terms{-s * taylor[k - 1] * reciprocals[k], taylor[k], -(k + 1.0) * taylor[k + 1] / s};
    sum += terms[derivative] * moments[k][1];
  }
  return sum;
}

Steps::Steps(Values x, Values y) : y_(y), midpoints_(x.size() - 1) {
  Buffer<Pair> jumps(midpoints_.size());
  for (std::size_t i = 0; i < jumps.size(); ++i) {
    midpoints_[i] = Frame::around(x[i], x[i + 1]).centre;
    jumps[i] = Pair{1, y[i + 1] - y[i]};
  }
  jumps_ = Tree(midpoints_, std::move(jumps));
}

Column Steps::convolve(const Kernel& kernel, int derivative, bool direct, const Windows& windows) const {
  const StepResponse step(kernel);
  const Summer summer(jumps_, {.kernel = kernel, .highestPower = 2, .direct = direct});
  Column values(windows.size());
  Range range;
  for (std::size_t i = 0; i < windows.size(); ++i) {
    const Window window = windows[i];
    range = summer.pointsIn(window, range);
    const double level = derivative == 0 ? y_[range.begin] : 0;
    values[i] =
        (level + JumpSum(summer, step, window, derivative).over(range)) / integerPower(window.h, derivative);
  }
  return values;
}

}  // namespace kernreg
