#include "wrappers/season/phase_table.hpp"

#include <cmath>
#include <vector>

#include "numerics/model_weights.hpp"

namespace kernreg::season {
namespace {

// The least widths of the kernels, in phases and in blocks, and the ratio from each to the next.
constexpr double minPhaseWidth = 0.5;
constexpr double minBlockWidth = 1.5;
constexpr double widthRatio = 3;

// Σ exp(−distance/width) × mass, round each block's cycle.
Buffer<Mass> sumsOverPhase(const PhaseTable& table, double width) {
  Buffer<Mass> sums = table.cells.copy();
  if (width == 0) return sums;
  const double decay = exponential(-1 / width);
  const int last = table.phases - 1;
  for (int block = 0; block < table.blocks; ++block) {
    Mass before{};
    Mass after{};
    // The first lap only gathers what wraps round.
    for (const bool isLastLap : {false, true}) {
      for (int phase = 0; phase <= last; ++phase) {
        if (isLastLap) {
          sums[block * table.phases + phase] += before;
          sums[block * table.phases + last - phase] += after;
        }
        before = decay * (before + table.at(block, phase));
        after = decay * (after + table.at(block, last - phase));
      }
    }
  }
  return sums;
}

// The same over the other blocks, at each phase.
Buffer<Mass> sumsOverOtherBlocks(const Buffer<Mass>& own, std::size_t phases, double width) {
  const double decay = exponential(-1 / width);
  const std::size_t size = own.size();
  Buffer<Mass> before(size, Mass{});
  Buffer<Mass> after(size, Mass{});
  for (std::size_t cell = phases; cell < size; ++cell) {
    before[cell] = decay * (before[cell - phases] + own[cell - phases]);
    const std::size_t mirrored = size - 1 - cell;
    after[mirrored] = decay * (after[mirrored + phases] + own[mirrored + phases]);
  }
  for (std::size_t cell = 0; cell < size; ++cell) before[cell] += after[cell];
  return before;
}

double meanOf(Mass mass) {
  return mass.weightedY() / (mass.weight() + 1e-200);
}

// A kernel smooth of the table, shrunk by the factor with which the other blocks best predict each one.
// Leaving out whole cycles allows for noise that is correlated within them.
struct Candidate : Pattern {
  Candidate(const PhaseTable& table, const Buffer<Mass>& own, double blockWidth)
      : Pattern{Column(own.size())} {
    const Buffer<Mass> others = sumsOverOtherBlocks(own, table.phases, blockWidth);
    double products = 0;
    double squares = 1e-200;
    for (std::size_t cell = 0; cell < own.size(); ++cell) {
      const double predicted = meanOf(others[cell]);
      products += table.cells[cell].weightedY() * predicted;
      squares += table.cells[cell].weight() * square(predicted);
      const Mass all = others[cell] + own[cell];
      const double perWeight = 1 / (all.weight() + 1e-200);
      values[cell] = all.weightedY() * perWeight;
      df += table.cells[cell].weight() * perWeight;
    }
    shrinkage = std::clamp(products / squares, 0.0, 1.0);
    explained = shrinkage * (2 * products - shrinkage * squares);
  }

  double shrinkage;
  // Of the table's sum of squares.
  double explained;
};

// The candidates' average by their cross-validation, with no pattern at all as one more.
Pattern smoothTable(const PhaseTable& table, bool mayDrift) {
  std::vector<Candidate> candidates;
  for (double phaseWidth = 0; 8 * phaseWidth < table.phases;
       phaseWidth = std::max(minPhaseWidth, widthRatio * phaseWidth)) {
    const Buffer<Mass> own = sumsOverPhase(table, phaseWidth);
    if (!mayDrift) candidates.emplace_back(table, own, infinity);
    for (double width = minBlockWidth; mayDrift && 2 * width < table.blocks; width *= widthRatio)
      candidates.emplace_back(table, own, width);
  }

  double squares = 0;
  double count = 0;
  for (const Mass& cell : table.cells) {
    squares += cell.weightedY() * meanOf(cell);
    count += cell.weight() > 0 ? 1 : 0;
  }
  const auto score = [&](double explained) {
    return count * std::log(std::max(squares - explained, 1e-12 * squares) + 1e-200);
  };
  Column weights(candidates.size() + 1, score(0));
  // Each has fitted its shrinkage, for which Akaike's penalty is 2.
  for (std::size_t k = 0; k < candidates.size(); ++k) weights[k] = score(candidates[k].explained) + 2;
  toModelWeights(weights);

  Pattern average{Column(table.cells.size(), 0.0)};
  for (std::size_t k = 0; k < candidates.size(); ++k) {
    const double share = weights[k] * candidates[k].shrinkage;
    average.df += share * candidates[k].df;
    for (std::size_t cell = 0; cell < table.cells.size(); ++cell)
      average.values[cell] += share * candidates[k].values[cell];
  }
  return average;
}

// What is common to a whole cycle belongs to the trend.
void centre(Pattern& pattern, const PhaseTable& table) {
  Column isSeen(table.phases, 0.0);
  for (std::size_t cell = 0; cell < table.cells.size(); ++cell) {
    if (table.cells[cell].weight() > 0) isSeen[cell % table.phases] = 1;
  }
  for (int block = 0; block < table.blocks; ++block) {
    const std::span<double> cycle(&pattern.values[static_cast<std::size_t>(block) * table.phases],
                                  table.phases);
    Mass total{};
    for (int phase = 0; phase < table.phases; ++phase) total += Mass::ofRow(isSeen[phase], cycle[phase]);
    for (double& value : cycle) value -= meanOf(total);
  }
}

PhaseTable residualsOf(const PhaseTable& table, const Pattern& pattern) {
  PhaseTable residuals(table.blocks, table.phases);
  for (std::size_t cell = 0; cell < table.cells.size(); ++cell) {
    const Mass mass = table.cells[cell];
    residuals.cells[cell] = mass - Mass(0, mass.weight() * pattern.values[cell]);
  }
  return residuals;
}

// Multiplies each block's pattern by its smoothed least-squares coefficient.
void fitSizes(Pattern& pattern, const PhaseTable& table) {
  PhaseTable sizes(table.blocks, 1);
  Mass total{};
  for (std::size_t cell = 0; cell < table.cells.size(); ++cell) {
    const double value = pattern.values[cell];
    const Mass mass = table.cells[cell] * Double2{square(value), value};
    sizes.cells[cell / table.phases] += mass;
    total += mass;
  }
  // Smoothing over the phases has flattened the shape a little, which the mean size undoes.
  const double meanSize = std::clamp(meanOf(total), 1.0, 1.25);
  const Pattern changes = smoothTable(residualsOf(sizes, {Column(table.blocks, meanSize)}), true);
  for (std::size_t cell = 0; cell < table.cells.size(); ++cell)
    pattern.values[cell] *= meanSize + changes.values[cell / table.phases];
  pattern.df += changes.df;
}

}  // namespace

Pattern fitFixedPattern(const PhaseTable& table) {
  Pattern pattern = smoothTable(table, false);
  centre(pattern, table);
  return pattern;
}

Pattern fitDriftingPattern(const PhaseTable& table) {
  Pattern pattern = fitFixedPattern(table);
  fitSizes(pattern, table);
  const Pattern drift = smoothTable(residualsOf(table, pattern), true);
  for (std::size_t cell = 0; cell < table.cells.size(); ++cell) pattern.values[cell] += drift.values[cell];
  pattern.df += drift.df;
  centre(pattern, table);
  return pattern;
}

}  // namespace kernreg::season
