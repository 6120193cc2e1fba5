#include "estimators/convolution/steps.hpp"

#include <cmath>

#include "data/pooling.hpp"

namespace kernreg {
namespace {

// The response to the jumps in one window.
class JumpSum {
 public:
  JumpSum(const KernelSums& kernelSums, const StepResponse& step, Window window, int derivative)
      : kernelSums_(kernelSums), step_(step), window_(window), derivative_(derivative) {}

  double over(Range range) {
    kernelSums_.visit(window_, range,
                      {.order = kernelSums_.order(),
                       .mayOverhang = false,
                       .isNarrowEnough = [&](Frame cell) { return isNarrowEnough(cell); },
                       .onCell = [&](Frame cell, std::span<const Mass> moments) { addCell(cell, moments); },
                       .onPoints = [&](Range points) { addLoose(points); }});
    return sum_;
  }

 private:
  double u(double x) const { return (x - window_.centre) / window_.h; }

  bool isNarrowEnough(Frame cell) const {
    return cell.halfWidth > 0 && cell.halfWidth <= kernelSums_.widestCell() * window_.h;
  }

  void addCell(Frame cell, std::span<const Mass> moments) {
    sum_ += step_.over(u(cell.centre), cell.halfWidth / window_.h, moments, derivative_);
  }

  // A Gaussian's tail mass is dear, so loose jumps are still gathered into cells where several lie close.
  void addLoose(Range points) {
    constexpr std::size_t minInCell = 6;
    const Values x = kernelSums_.tree().x();
    const std::span<const Mass> jumps = kernelSums_.tree().masses();
    const bool gathers = kernelSums_.kernel().isGaussian() && !kernelSums_.spec().direct;
    const double widestBin = gathers ? 2 * kernelSums_.widestCell() * window_.h : 0;

    for (std::size_t first = points.begin, end = first; first < points.end; first = end) {
      end = binEnd(x.first(points.end), first, {.maxWidth = widestBin});
      const Frame cell = Frame::around(x[first], x[end - 1]);
      if (end - first >= minInCell && isNarrowEnough(cell)) {
        std::array<Mass, maxMoments> room{};
        const auto moments = std::span(room).first(kernelSums_.order());
        addMoments(x.subspan(first, end - first), &jumps[first], nullptr, cell, moments);
        addCell(cell, moments);
      } else {
        for (std::size_t i = first; i < end; ++i)
          sum_ += step_.at(u(x[i]), derivative_) * jumps[i].weightedY();
      }
    }
  }

  const KernelSums& kernelSums_;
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

double StepResponse::over(double a, double s, std::span<const Mass> moments, int derivative) const {
  std::array<double, maxMoments> taylor{};
  kernel_.expand(a, s, std::span(taylor).first(moments.size()));
  double sum = at(a, derivative) * moments[0].weightedY();
  for (std::size_t k = 1; k < moments.size(); ++k) {
    const std::array terms{-s * taylor[k - 1] * reciprocals[k], taylor[k], -(k + 1.0) * taylor[k + 1] / s};
    sum += terms[derivative] * moments[k].weightedY();
  }
  return sum;
}

Steps::Steps(Values x, Values y) : y_(y), midpoints_(x.size() - 1) {
  Buffer<Mass> jumps(midpoints_.size());
  for (std::size_t i = 0; i < jumps.size(); ++i) {
    midpoints_[i] = Frame::around(x[i], x[i + 1]).centre;
    jumps[i] = Mass(1, y[i + 1] - y[i]);
  }
  jumps_ = Tree(midpoints_, std::move(jumps));
}

Column Steps::convolve(const Kernel& kernel, int derivative, bool direct, const Windows& windows) const {
  const StepResponse step(kernel);
  const KernelSums kernelSums(jumps_, {.kernel = kernel, .highestPower = 2, .direct = direct});
  Column values(windows.size());
  Range range;
  for (std::size_t i = 0; i < windows.size(); ++i) {
    const Window window = windows[i];
    range = kernelSums.pointsIn(window, range);
    const double level = derivative == 0 ? y_[range.begin] : 0;
    values[i] = (level + JumpSum(kernelSums, step, window, derivative).over(range)) /
                integerPower(window.h, derivative);
  }
  return values;
}

Column Steps::weights(const Kernel& kernel, int derivative, Window window) const {
  const StepResponse step(kernel);
  const double scale = 1 / integerPower(window.h, derivative);
  Column weights(y_.size());
  double before = derivative == 0 ? 1 : 0;
  for (std::size_t i = 0; i < weights.size(); ++i) {
    const double after =
        i < midpoints_.size() ? step.at((midpoints_[i] - window.centre) / window.h, derivative) : 0;
    weights[i] = (before - after) * scale;
    before = after;
  }
  return weights;
}

}  // namespace kernreg
