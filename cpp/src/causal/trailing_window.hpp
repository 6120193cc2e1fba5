#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "causal/archive.hpp"
#include "sums/fitting.hpp"

namespace kernreg {

struct WeightedPoint {
  double x;
  Mass mass;
};

// The recent points, for local polynomials whose windows end at their centres. They are kept in trees that
// merge as a binary counter's digits do, so a fit takes a few cells however wide its window is, and no later
// point changes how it is summed.
class TrailingWindow {
 public:
  explicit TrailingWindow(const LocalModel& model) : model_(model) {}

  // Points too old for a window of the `widest` bandwidth are let go.
  void add(WeightedPoint point, double widest);

  // The estimate at the window's centre, which no point may follow. `newest` counts as if it had been added.
  // NaN if the window is empty.
  double fit(Window window, std::optional<WeightedPoint> newest = {});

  void transfer(Archive& archive);

 private:
  struct Block {
    Block(Values ownX, std::span<const Mass> masses, const SumSpec& spec)
        : x(ownX), tree(x, Buffer<Mass>(masses)), sums(tree, spec) {}

    Column x;
    Tree tree;
    KernelSums sums;
  };

  void buildBlock(std::size_t first, std::size_t size);
  void addLoosePoints(LocalSums& sums, Values x, const Mass* masses) const;
  double reachOf(double h) const { return reach_ * h; }

  LocalModel model_;
  // In bandwidths. A Gaussian's leaves out what could matter only beside weights a million times smaller.
  double reach_ = model_.spec().reach(1e6);
  std::vector<double> x_;
  std::vector<Mass> masses_;
  // They hold the first `blocked_` points, the oldest block first.
  std::vector<std::unique_ptr<Block>> blocks_;
  std::size_t blocked_ = 0;
};

}  // namespace kernreg
