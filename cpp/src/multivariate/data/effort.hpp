#pragma once

#include <cmath>
#include <string_view>

#include "numerics/error.hpp"

namespace kernreg {

// A call's effort is counted in rough nanoseconds, and never timed, so every machine refuses the same calls.
inline constexpr double maxEffort = 100e9;

// Fails if answering at so many locations would take minutes.
inline void checkEffort(double effort, std::size_t locations, std::string_view advice) {
  if (!(effort > maxEffort)) return;
  fail(ErrorCode::tooLarge, {"Answering at ", locations, " locations would take about ",
                             std::round(effort / 60e9), " minutes. ", advice});
}

}  // namespace kernreg
