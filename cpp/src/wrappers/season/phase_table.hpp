#pragma once

#include "data/mass.hpp"
#include "numerics/buffer.hpp"

namespace kernreg::season {

// Values by block of time, and within that by phase. A block holds at least about one cycle.
struct PhaseTable {
  PhaseTable(int blockCount, int phaseCount)
      : blocks(blockCount), phases(phaseCount), cells(static_cast<std::size_t>(blocks) * phases, Mass{}) {}

  Mass& at(int block, int phase) { return cells[block * phases + phase]; }
  const Mass& at(int block, int phase) const { return cells[block * phases + phase]; }

  int blocks;
  int phases;
  Buffer<Mass> cells;
};

// A season at each cell of a table. It averages 0 over the phases that have rows.
struct Pattern {
  Column values;
  double df = 0;
};

// One shape for all the blocks.
Pattern fitFixedPattern(const PhaseTable& table);

// That shape, with a size that changes from block to block, and a drift of the shape itself.
Pattern fitDriftingPattern(const PhaseTable& table);

}  // namespace kernreg::season
