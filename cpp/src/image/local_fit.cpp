#include "image/local_fit.hpp"

#include <algorithm>
#include <array>

#include "image/normal_equations.hpp"
#include "numerics/numbers.hpp"

namespace kernreg::image {
namespace {

struct Gaussian {
  static constexpr float cutoff = gaussianCutoff;
  static constexpr int extraFeatures = 0;
  static Lanes weight(Lanes q) {
    constexpr float halfLog2e = 0.72134752F;
    return q > cutoff ? Lanes{} : powerOfTwo(-halfLog2e * atMost(q, cutoff));
  }
};

struct Quadweight {
  static constexpr float cutoff = quadweightCutoff;
  static constexpr int extraFeatures = 2;
  static Lanes weight(Lanes q) { return square(square(atLeast(1 - q * (1 / cutoff), 0))); }
};

struct Problem {
  const Planes& values;
  const Plane& weight;
  const Kernels& kernels;
  const FitOptions& options;
  // How far the window's disc extends to each side, by the row's distance from the centre.
  std::vector<int> halfWidths;
};

// The kernels of one vector of pixels, with offsets counted in steps.
struct KernelShapes {
  Lanes xx;
  Lanes xy;
  Lanes yy;

  // The box around all of them, beyond which every weight is zero.
  int reachAcross(float cutoff, int radius) const { return reach(cutoff * yy, radius); }
  int reachDown(float cutoff, int radius) const { return reach(cutoff * xx, radius); }

 private:
  int reach(Lanes numerator, int radius) const {
    const Lanes determinant = atLeast(xx * yy - xy * xy, 1e-12F);
    const float farthest = 1.01F * std::sqrt(largestLane(numerator / determinant));
    return static_cast<int>(std::min(farthest, static_cast<float>(radius)));
  }
};

template <int Count>
std::array<const float*, Count> dataOf(const Planes& planes) {
  std::array<const float*, Count> data;
  for (int k = 0; k < Count; ++k) data[k] = planes[k].data();
  return data;
}

template <std::size_t Count>
std::array<Lanes, Count> loadAll(const std::array<const float*, Count>& planes, std::ptrdiff_t index) {
  std::array<Lanes, Count> lanes;
#pragma GCC unroll 6
  for (std::size_t k = 0; k < Count; ++k) lanes[k] = loadLanes(planes[k] + index);
  return lanes;
}

template <class Shape, int Degree, int Count>
std::array<Lanes, Count> fitVector(const Problem& problem, int x, int y) {
  constexpr int featureCount = Count + Shape::extraFeatures;
  const auto& [valuePlanes, weight, kernels, options, halfWidths] = problem;
  const auto values = dataOf<Count>(valuePlanes);
  const auto features = dataOf<featureCount>(kernels.features);
  const auto ownFeatures = loadAll(features, weight.index(x, y));

  const int step = options.step;
  const auto scale = static_cast<float>(step * step);
  const KernelShapes ellipses{scale * kernels.xx.load(x, y), scale * kernels.xy.load(x, y),
                              scale * kernels.yy.load(x, y)};
  const int across = ellipses.reachAcross(Shape::cutoff, options.radius);
  const int down = ellipses.reachDown(Shape::cutoff, options.radius);
  const int firstRow = -std::min(down, (y - weight.area().top) / step);
  const int lastRow = std::min(down, (weight.area().bottom - 1 - y) / step);

  NormalEquations<Degree, Count> equations;
  for (int row = firstRow; row <= lastRow; ++row) {
    const int halfWidth = std::min(across, halfWidths[std::abs(row)]);
    const auto v = static_cast<float>(row);
    const Lanes linear = 2 * v * ellipses.xy;
    const Lanes constant = v * v * ellipses.yy;
    const std::ptrdiff_t centre = weight.index(x, y + row * step);
    Lanes u = everyLane(static_cast<float>(-halfWidth));

    RowSums<Degree, Count> sums;
    for (auto index = centre - halfWidth * step; index <= centre + halfWidth * step; index += step, u += 1) {
      Lanes q = (ellipses.xx * u + linear) * u + constant;
      const auto theirFeatures = loadAll(features, index);
#pragma GCC unroll 6
      for (int k = 0; k < featureCount; ++k) q += square(theirFeatures[k] - ownFeatures[k]);
      sums.add(Shape::weight(q) * loadLanes(weight.data() + index), u, loadAll(values, index));
    }
    equations.add(sums, v);
  }
  return equations.solve(options.ridge);
}

template <class Shape, int Degree, int Count>
void fitArea(const Problem& problem, const Rect& wanted, Planes& fitted) {
  forEachVector(wanted, [&](int x, int y) {
    const auto constants = fitVector<Shape, Degree, Count>(problem, x, y);
    for (int plane = 0; plane < Count; ++plane) fitted[plane].store(x, y, constants[plane]);
  });
}

using Fitter = void (*)(const Problem&, const Rect&, Planes&);

template <class Shape, int Count>
constexpr std::array<Fitter, 3> byDegree{fitArea<Shape, 0, Count>, fitArea<Shape, 1, Count>,
                                         fitArea<Shape, 2, Count>};

Fitter chooseFitter(const FitOptions& options, std::size_t count) {
  constexpr std::array quadweightByCount{byDegree<Quadweight, 1>, byDegree<Quadweight, 2>,
                                         byDegree<Quadweight, 3>, byDegree<Quadweight, 4>};
  switch (options.profile) {
    case Profile::gaussian:
      return (count == 1 ? byDegree<Gaussian, 1> : byDegree<Gaussian, 3>)[options.degree];
    case Profile::quadweight:
      return quadweightByCount[count - 1][options.degree];
  }
  __builtin_unreachable();
}

}  // namespace

Planes fitLocally(const Planes& values, const Plane& weight, const Kernels& kernels,
                  const FitOptions& options, const Rect& wanted) {
  Problem problem{values, weight, kernels, options, {}};
  for (int row = 0; row <= options.radius; ++row) {
    problem.halfWidths.push_back(static_cast<int>(std::sqrt(square(options.radius + 0.5) - square(row))));
  }
  Planes fitted;
  for (const Plane& plane : values) fitted.emplace_back(plane.area());
  chooseFitter(options, values.size())(problem, wanted.within(weight.area()), fitted);
  return fitted;
}

}  // namespace kernreg::image
