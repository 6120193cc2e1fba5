#include "kernreg/engine/compact_sweep.hpp"

#include <type_traits>

#include "kernreg/support/search.hpp"

namespace kernreg {
namespace {

// Below these, summing each window by itself is quicker.
constexpr std::size_t fewestWindows = 4;
constexpr std::size_t fewestPoints = 40;
constexpr std::size_t mostPointsPerStep = 48;

// Powers about the block's centre magnify rounding by (1 + width)^degree.
constexpr double widestBlock = 0.3;

template <int N>
constexpr std::integral_constant<int, N> constant;

// Calls body(0), …, body(count − 1), unrolled if the count is a constant.
template <class Count, class Body>
[[gnu::always_inline]] inline void repeat(Count count, Body body) {
  if constexpr (std::is_integral_v<Count>) {
#pragma clang loop unroll(disable) vectorize(disable)
    for (int k = 0; k < count; ++k) body(k);
  } else {
#pragma clang loop unroll(full)
    for (int k = 0; k < Count::value; ++k) body(k);
  }
}

template <class Terms, class Powers>
auto momentCount(Terms terms, Powers powers) {
  if constexpr (std::is_integral_v<Terms>) {
    return terms + powers - 1;
  } else {
    return constant<Terms::value + Powers::value - 1>;
  }
}

}  // namespace

CompactSweep::CompactSweep(const Summer& summer, const Windows& windows, SumsVisitor visit)
    : summer_(summer), windows_(windows), visit_(visit), powers_(summer.summation().highestPower + 1) {
  terms_ = summer.kernel().expand(0, 1, std::span(polynomial_).first(summer.order() - powers_ + 1));
}

bool CompactSweep::findBlock(Range range) {
  const Values x = summer_.tree().x();
  const Window start = windows_[first_];
  const double farthest = start.centre + widestBlock * start.h;
  const std::size_t most = std::min(mostWindows, windows_.size() - first_);
  if (range.size() < fewestPoints || most < fewestWindows) return false;
  if (windows_.centres[first_ + fewestWindows - 1] > farthest) return false;

  const bool hasCorner = summer_.kernel().hasCorner();
  std::size_t corner = range.begin;
  for (count_ = 0; count_ < most; ++count_) {
    const Window window = windows_[first_ + count_];
    if (window.centre > farthest || window.h < 0.7 * start.h) break;
    const Range next = summer_.pointsIn(window, range);
    const bool slid = next.begin >= range.begin && next.end >= range.end;
    const std::size_t moved = (next.begin - range.begin) + (next.end - range.end);
    if (!slid || (count_ < fewestWindows && moved > 2 * mostPointsPerStep)) break;
    if (hasCorner)
      corner = partitionPointNear(corner, x.size(), [&](std::size_t i) { return x[i] < window.centre; });
    range = next;
    begins_[count_] = range.begin;
    corners_[count_] = corner;
    ends_[count_] = range.end;
    // Each piece needs a core, if only an empty one.
    if (range.begin > (hasCorner ? corners_[0] : ends_[0]) || corner > ends_[0]) break;
  }
  return count_ >= fewestWindows;
}

void CompactSweep::addCore(Range core, std::span<Pair> moments) const {
  const Tree& tree = summer_.tree();
  const auto addCell = [&](Frame cell, std::span<const Pair> own) {
    addShiftedMoments(own, cell, basis_, moments);
  };
  const auto addPoints = [&](Range points) {
    addMoments(tree.x().subspan(points.begin, points.size()), &tree.masses()[points.begin], nullptr, basis_,
               moments);
  };
  tree.visit(core, {static_cast<int>(moments.size()), false, [](Frame) { return true; }, addCell, addPoints});
}

template <class Terms, class Powers>
void CompactSweep::addPiece(const Edges& begins, const Edges& ends, double side, Terms terms, Powers powers) {
  const auto order = momentCount(terms, powers);
  const double* x = summer_.tree().x().data();
  const Pair* masses = summer_.tree().masses().data();
  const Frame basis = basis_;
  const double perUnit = basis.perUnit();
  const std::size_t count = count_;
  Pair* const moments = moments_.data();

  std::array<Pair, mostMoments> running;
  const auto addPoint = [&](std::size_t i) __attribute__((always_inline)) {
    const Pair v = both((x[i] - basis.centre) * perUnit);
    const Pair vSquared = v * v;
    std::array term{masses[i], masses[i] * v};
    repeat(order, [&](int k) {
      running[k] += term[0];
      term = {term[1], term[0] * vSquared};
    });
  };

  // Leftwards from the core, then rightwards from it.
  const Range core{begins[count - 1], ends[0]};
  std::fill_n(moments, int{order}, Pair{});
  addCore(core, {moments, static_cast<std::size_t>(order)});
  repeat(order, [&](int k) { running[k] = moments[k]; });
  for (std::size_t i = count, point = core.begin; i-- > 0;) {
    while (point > begins[i]) addPoint(--point);
    repeat(order, [&](int k) { moments[i * order + k] = running[k]; });
  }
  repeat(order, [&](int k) { running[k] = Pair{}; });
  for (std::size_t i = 0, point = core.end; i < count; ++i) {
    while (point < ends[i]) addPoint(point++);
    repeat(order, [&](int k) { moments[i * order + k] += running[k]; });
  }

  // Two windows at a time: |u| = a + sv, and the kernel's polynomial is rewritten in v.
  for (std::size_t i = 0; i < count; i += 2) {
    const Window one = windows_[first_ + i];
    const Window other = windows_[first_ + std::min(i + 1, count - 1)];
    const Pair perH = side / Pair{one.h, other.h};
    const Pair a = (basis.centre - Pair{one.centre, other.centre}) * perH;
    const Pair s = basis.halfWidth * perH;

    std::array<Pair, mostMoments> inV;
    repeat(terms, [&](int k) { inV[k] = both(polynomial_[k]); });
    Pair sPower = both(1);
    repeat(terms, [&](int k) {
      for (int j = terms - 2; j >= k; --j) inV[j] += a * inV[j + 1];
      inV[k] *= sPower;
      sPower *= s;
    });

    for (std::size_t lane = 0; lane < 2 && i + lane < count; ++lane) {
      const Pair* own = &moments[(i + lane) * order];
      const double* coefficient = reinterpret_cast<const double*>(inV.data()) + lane;
      weights_[i + lane] += own[0][0];
      repeat(powers, [&](int j) {
        Pair sum = sums_[(i + lane) * powers + j];
        repeat(terms, [&](int k) { sum += coefficient[2 * k] * own[j + k]; });
        sums_[(i + lane) * powers + j] = sum;
      });
    }
  }
}

void CompactSweep::addPiece(const Edges& begins, const Edges& ends, double side) {
  if (terms_ == 10 && powers_ == 3) {
    addPiece(begins, ends, side, constant<10>, constant<3>);  // LOWESS
  } else if (terms_ == 3 && powers_ == 3) {
    addPiece(begins, ends, side, constant<3>, constant<3>);  // an Epanechnikov line
  } else {
    addPiece(begins, ends, side, terms_, powers_);
  }
}

std::size_t CompactSweep::block(std::size_t first, Range range) {
  first_ = first;
  if (!findBlock(range)) return 0;
  if (moments_.empty()) {
    moments_ = Buffer<Pair>(mostWindows * (terms_ + powers_ - 1));
    sums_ = Buffer<Pair>(mostWindows * powers_);
  }

  const double middle = Frame::around(windows_.centres[first], windows_.centres[first + count_ - 1]).centre;
  basis_ = summer_.basisAt(middle, windows_[first].h);
  std::fill_n(sums_.begin(), count_ * powers_, Pair{});
  std::fill_n(weights_.begin(), count_, 0);
  if (summer_.kernel().hasCorner()) {
    addPiece(begins_, corners_, -1);
    addPiece(corners_, ends_, 1);
  } else {
    addPiece(begins_, ends_, 1);
  }

  LocalSums sums({}, basis_, powers_);
  for (std::size_t i = 0; i < count_; ++i) {
    sums.window = windows_[first + i];
    sums.exposure = weights_[i] * polynomial_[0];
    repeat(powers_, [&](int j) { sums.sums[j] = sums_[i * powers_ + j]; });
    visit_(first + i, {begins_[i], ends_[i]}, sums);
  }
  return count_;
}

}  // namespace kernreg
