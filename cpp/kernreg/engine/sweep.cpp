#include "kernreg/engine/sweep.hpp"

#include "kernreg/engine/compact_sweep.hpp"
#include "kernreg/engine/gaussian_sweep.hpp"

namespace kernreg {
namespace {

// `Sweep::block` does a block of windows from a given one on, if that pays, and says how many it did.
template <class Sweep>
void sweepOrSum(const Summer& summer, const Windows& windows, SumsVisitor visit, Sweep&& sweep) {
  Range range;
  for (std::size_t next = 0; next < windows.size();) {
    const Window window = windows[next];
    range = summer.pointsIn(window, range);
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
  if (cells && kernel.isCompact() && summer.tree().holdsRows()) {
    sweepOrSum(summer, windows, visit, CompactSweep(summer, windows, visit));
  } else if (cells && kernel.base == Kernel::Base::gaussian && kernel.factorTerms == 1) {
    sweepOrSum(summer, windows, visit, GaussianSweep(summer, windows, visit));
  } else {
    sweepOrSum(summer, windows, visit, NoSweep());
  }
}

}  // namespace kernreg
