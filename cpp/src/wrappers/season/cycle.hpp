#pragma once

#include <optional>

#include "numerics/buffer.hpp"

namespace kernreg::season {

inline constexpr double day = 86'400'000;
inline constexpr double week = 7 * day;
// The Gregorian calendar's mean.
inline constexpr double year = 365.2425 * day;

// A period along x. With dates as x, a whole number of months follows the calendar.
class Cycle {
 public:
  Cycle(double period, bool temporal);

  double period() const { return period_; }
  // How many cycles lie between x = 0 and x. Its fraction is the phase.
  double position(double x) const;
  Column positions(Values x) const;
  double xAt(double position) const;

 private:
  double period_;
  std::optional<double> months_;
};

// The step of increasing values that lie on an even grid, which may have gaps. Nothing if they do not.
std::optional<double> gridStep(Values values);

}  // namespace kernreg::season
