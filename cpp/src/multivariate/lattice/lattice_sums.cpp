#include "multivariate/lattice/lattice_sums.hpp"

#include <algorithm>
#include <cmath>

namespace kernreg::multivariate {
namespace {

using Polynomial = std::vector<double>;

// Spreading by a B-spline multiplies frequency ω by sinc(ωδ/2)^order. These are the coefficients of its
// reciprocal in powers of −(ωδ)², that is, of δ² d²/dv²: (s / sinh s)^order with s² = δ²/4 · d²/dv².
std::vector<double> sharpeningSeries(int order, int terms) {
  std::vector<double> series(terms);
  series[0] = 1;
  // The power rule for series, applied to sinh(s)/s = Σ s²ᵏ/(2k + 1)!.
  for (int n = 1; n < terms; ++n) {
    for (int k = 1; k <= n; ++k) {
      series[n] += (k * (1 - order) - n) * series[n - k] / (n * factorial(2 * k + 1) * integerPower(4.0, k));
    }
  }
  return series;
}

// The derivative of p(v) exp(−rate v²/2), without the exponential.
Polynomial differentiate(const Polynomial& p, double rate) {
  Polynomial result(p.size() + 1);
  for (std::size_t k = 0; k < p.size(); ++k) {
    if (k > 0) result[k - 1] += static_cast<double>(k) * p[k];
    result[k + 1] -= rate * p[k];
  }
  return result;
}

// The p for which summing p(v) K over the nodes gives the sum of v^power K over the rows: v^power K with
// the spreading undone.
Polynomial sharpened(int power, double rate, double spacing, int order) {
  // Each term is about order × spacing²/12 of the one before. At order 2 there was no spreading to undo.
  const int terms = order == 2 ? 1 : order + 1;
  const std::vector<double> series = sharpeningSeries(order, terms);
  Polynomial result(power + 2 * terms - 1);
  Polynomial derivative(power + 1);
  derivative[power] = 1;
  for (int n = 0; n < terms; ++n) {
    const double factor = series[n] * integerPower(spacing, 2 * n);
    for (std::size_t k = 0; k < derivative.size(); ++k) result[k] += factor * derivative[k];
    derivative = differentiate(differentiate(derivative, rate), rate);
  }
  return result;
}

// Every second coefficient of p is 0.
Double2 evaluateSparse(const Polynomial& p, Double2 v) {
  const Double2 squared = v * v;
  Double2 sum{};
  int k = static_cast<int>(p.size()) - 1;
  for (; k >= 0; k -= 2) sum = sum * squared + p[k];
  return k == -1 ? sum * v : sum;
}

// out[power × outStride + r] = Σᵢ weights[power × size + i] × source[i × step + r], for `width` values of r.
template <int Powers>
void contract(const double* weights, int size, const Mass* source, std::size_t step, std::size_t width,
              Mass* out, std::size_t outStride) {
  std::size_t r = 0;
  for (; r + 2 <= width; r += 2) {
    std::array<Mass, Powers> left{};
    std::array<Mass, Powers> right{};
    const Mass* masses = source + r;
    for (int i = 0; i < size; ++i, masses += step) {
      for (int power = 0; power < Powers; ++power) {
        const Double2 weight = splat(weights[power * size + i]);
        left[power] += weight * masses[0];
        right[power] += weight * masses[1];
      }
    }
    for (int power = 0; power < Powers; ++power) {
      out[power * outStride + r] = left[power];
      out[power * outStride + r + 1] = right[power];
    }
  }
  if (r == width) return;
  std::array<Mass, Powers> last{};
  for (int i = 0; i < size; ++i) {
    for (int power = 0; power < Powers; ++power)
      last[power] += weights[power * size + i] * source[i * step + r];
  }
  for (int power = 0; power < Powers; ++power) out[power * outStride + r] = last[power];
}

constexpr std::array contractByPowers{contract<1>, contract<2>, contract<3>, contract<4>, contract<5>};

int digitSum(int number, int base) {
  return number == 0 ? 0 : number % base + digitSum(number / base, base);
}

}  // namespace

LatticeSums::LatticeSums(const Lattice& lattice, std::span<const AxisKernel> kernels, int maxPower)
    : lattice_(lattice), powers_(maxPower + 1), axes_(kernels.size()), position_(kernels.size()) {
  std::size_t slice = 1;
  for (int index = static_cast<int>(axes_.size()) - 1; index >= 0; --index) {
    Axis& axis = axes_[index];
    axis.kernel = kernels[index];
    const double rate = square(axis.kernel.unit / axis.kernel.bandwidth);
    const double spacing = lattice.axes()[index].spacing / axis.kernel.unit;
    for (int power = 0; power < powers_; ++power) {
      axis.polynomials.push_back(sharpened(power, rate, spacing, lattice.order()));
    }
    axis.slice = slice;
    axis.partialSums = Buffer<Mass>(slice * stride(index + 1), Mass{});
    slice *= lattice.axes()[index].nodes;
  }
}

void LatticeSums::addStencil(int index, double coordinate) {
  Axis& axis = axes_[index];
  const LatticeAxis& nodes = lattice_.axes()[index];
  const double steps = (coordinate - nodes.extent.min) / nodes.spacing - lattice_.stepsTo(0);
  const double reach = axis.kernel.reach / nodes.spacing;
  const auto nodeAt = [&](double place) {
    return static_cast<int>(std::clamp<double>(std::ceil(place), 0, nodes.nodes));
  };
  const int first = nodeAt(steps - reach);
  const Stencil stencil{first, nodeAt(steps + reach) - first, axis.weights.size()};
  axis.stencils.push_back(stencil);
  axis.weights.resize(stencil.start + powers_ * stencil.size);

  const double toUnits = nodes.spacing / axis.kernel.unit;
  const double toBandwidths = axis.kernel.unit / axis.kernel.bandwidth;
  for (int i = 0; i < stencil.size; i += 2) {
    const Double2 v = (Double2{0, 1} + (first + i - steps)) * toUnits;
    const Double2 gaussian = exponential(-0.5 * square(v * toBandwidths));
    for (int power = 0; power < powers_; ++power) {
      const Double2 weights = gaussian * evaluateSparse(axis.polynomials[power], v);
      double* out = &axis.weights[stencil.start + power * stencil.size + i];
      out[0] = weights[0];
      if (i + 1 < stencil.size) out[1] = weights[1];
    }
  }
}

void LatticeSums::evaluate(Coordinates coordinates, Visit visit) {
  std::size_t neededBegin = 0;
  std::size_t neededEnd = 1;
  for (int index = static_cast<int>(axes_.size()) - 1; index >= 0; --index) {
    Axis& axis = axes_[index];
    axis.stencils.clear();
    axis.weights.clear();
    int firstNode = lattice_.axes()[index].nodes - 1;
    int lastNode = 0;
    for (const double coordinate : coordinates[index]) {
      addStencil(index, coordinate);
      firstNode = std::min(firstNode, axis.stencils.back().first);
      lastNode = std::max(lastNode, axis.stencils.back().first + axis.stencils.back().size - 1);
    }
    axis.neededBegin = neededBegin;
    axis.neededEnd = neededEnd;
    neededBegin += firstNode * axis.slice;
    neededEnd += std::max(firstNode, lastNode) * axis.slice;
  }
  sumAxis(0, lattice_.masses().data(), visit);
}

// `source` holds, for each combination of the earlier axes' powers, the nodes of this axis and the later.
void LatticeSums::sumAxis(int index, const Mass* source, Visit visit) {
  Axis& axis = axes_[index];
  const int combinations = stride(index);
  const std::size_t sourceSize = axis.slice * lattice_.axes()[index].nodes;
  for (position_[index] = 0; position_[index] < axis.stencils.size(); ++position_[index]) {
    const Stencil& stencil = axis.stencils[position_[index]];
    for (int earlier = 0; earlier < combinations; ++earlier) {
      const int powersLeft = powers_ - digitSum(earlier, powers_);
      if (powersLeft <= 0) continue;
      const Mass* from = source + earlier * sourceSize + stencil.first * axis.slice + axis.neededBegin;
      Mass* to = &axis.partialSums[earlier * axis.slice + axis.neededBegin];
      contractByPowers[powersLeft - 1](axis.weights.data() + stencil.start, stencil.size, from, axis.slice,
                                       axis.neededEnd - axis.neededBegin, to, combinations * axis.slice);
    }
    if (index + 1 == std::ssize(axes_)) {
      visit(position_, axis.partialSums);
    } else {
      sumAxis(index + 1, axis.partialSums.data(), visit);
    }
  }
}

}  // namespace kernreg::multivariate
