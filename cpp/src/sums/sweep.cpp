#include "sums/sweep.hpp"

#include "sums/compact_sweep.hpp"
#include "sums/gaussian_sweep.hpp"

namespace kernreg {
namespace {

// Where a window's points lie if they are as dense as those of the one before. In a large tree each
// probe of a search misses the cache, and two steps of this save most of them.
Range guessRange(const KernelSums& kernelSums, Window window, Range before) {
  constexpr std::size_t manyPoints = 1024;
  if (before.size() < manyPoints) return before;
  const Values x = kernelSums.tree().x();
  const double density = static_cast<double>(before.size()) / (x[before.end - 1] - x[before.begin]);
  const auto towards = [&](double edge, std::size_t from) {
    const double guess = static_cast<double>(from) + (edge - x[from]) * density;
    return guess > 0 ? static_cast<std::size_t>(std::min(guess, static_cast<double>(x.size() - 1))) : 0;
  };
  const double low = window.centre - kernelSums.reach() * window.h;
  const double high = window.centre + kernelSums.reach() * window.h;
  return {towards(low, towards(low, before.begin)), towards(high, towards(high, before.end - 1))};
}

// `Sweep::block` does a block of windows from a given one on, if that pays, and says how many it did.
template <class Sweep>
void sweepOrSum(const KernelSums& kernelSums, const Windows& windows, SumsVisitor visit, Sweep&& sweep) {
  Range range;
  for (std::size_t next = 0; next < windows.size();) {
    const Window window = windows[next];
    range = kernelSums.pointsIn(window, guessRange(kernelSums, window, range));
    if (const std::size_t done = sweep.block(next, range); done > 0) {
      next += done;
      continue;
    }
    LocalSums sums(window, kernelSums.basisAt(window.centre, window.h), kernelSums.spec().highestPower + 1);
    kernelSums.add(sums, range);
    visit(next++, range, sums);
  }
}

struct NoSweep {
  static std::size_t block(std::size_t /*first*/, Range /*range*/) { return 0; }
};

}  // namespace

void forEachSums(const KernelSums& kernelSums, const Windows& windows, SumsVisitor visit) {
  const Kernel& kernel = kernelSums.kernel();
  const bool cells = !kernelSums.spec().direct;
  if (cells && kernel.isCompact()) {
    sweepOrSum(kernelSums, windows, visit, CompactSweep(kernelSums, windows, visit));
  } else if (cells && kernel.isGaussian() && kernel.factorTerms == 1) {
    sweepOrSum(kernelSums, windows, visit, GaussianSweep(kernelSums, windows, visit));
  } else {
    sweepOrSum(kernelSums, windows, visit, NoSweep());
  }
}

}  // namespace kernreg
