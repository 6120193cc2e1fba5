#include "kernreg/engine/sweep.hpp"

#include "kernreg/engine/compact_sweep.hpp"
#include "kernreg/engine/gaussian_sweep.hpp"

namespace kernreg {
namespace {

// Where a window's points lie if they are as dense as those of the one before. In a large tree each
// probe of a search misses the cache, and two steps of this save most of them.
Range guessRange(const Summer& summer, Window window, Range before) {
  constexpr std::size_t manyPoints = 1024;
  if (before.size() < manyPoints) return before;
  const Values x = summer.tree().x();
  const double density = static_cast<double>(before.size()) / (x[before.end - 1] - x[before.begin]);
  const auto towards = [&](double edge, std::size_t from) {
    const double guess = static_cast<double>(from) + (edge - x[from]) * density;
    return guess > 0 ? static_cast<std::size_t>(std::min(guess, static_cast<double>(x.size() - 1))) : 0;
  };
  const double low = window.centre - summer.reach() * window.h;
  const double high = window.centre + summer.reach() * window.h;
  return {towards(low, towards(low, before.begin)), towards(high, towards(high, before.end - 1))};
}

// `Sweep::block` does a block of windows from a given one on, if that pays, and says how many it did.
template <class Sweep>
void sweepOrSum(const Summer& summer, const Windows& windows, SumsVisitor visit, Sweep&& sweep) {
  Range range;
  for (std::size_t next = 0; next < windows.size();) {
    const Window window = windows[next];
    range = summer.pointsIn(window, guessRange(summer, window, range));
    if (const std::size_t done = sweep.block(next, range); done > 0) {
      next += done;
      continue;
    }
    LocalSums sums(window, summer.basisAt(window.centre, window.h), summer.summation().highestPower + 1);
    summer.add(sums, range);
    visit(next++, range, sums);
  }
}

struct NoSweep {
  static std::size_t block(std::size_t /*first*/, Range /*range*/) { return 0; }
};

}  // namespace

void forEachSums(const Summer& summer, const Windows& windows, SumsVisitor visit) {
  const Kernel& kernel = summer.kernel();
  const bool cells = !summer.summation().direct;
  if (cells && kernel.isCompact()) {
    sweepOrSum(summer, windows, visit, CompactSweep(summer, windows, visit));
  } else if (cells && kernel.isGaussian() && kernel.factorTerms == 1) {
    sweepOrSum(summer, windows, visit, GaussianSweep(summer, windows, visit));
  } else {
    sweepOrSum(summer, windows, visit, NoSweep());
  }
}

}  // namespace kernreg
