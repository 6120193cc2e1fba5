#include "wrappers/season/cycle.hpp"

#include <array>
#include <chrono>
#include <cmath>

#include "numerics/extent.hpp"
#include "numerics/sort.hpp"

namespace kernreg::season {
namespace {

// The standard calendar ends at the year 32,767, and mean months serve beyond this.
constexpr double lastDate = 30'000 * year;
// A step may miss a multiple of the grid's by this share of it, as months of unequal length do.
constexpr double stepTolerance = 0.15;
// And this share of the steps may miss it altogether.
constexpr double strayShare = 0.1;

// From January 1970, in UTC.
double monthNumber(double x) {
  using namespace std::chrono;
  if (!(std::abs(x) < lastDate)) return std::floor(12 * x / year);
  const year_month_day date{sys_days(days(static_cast<int>(std::floor(x / season::day))))};
  return 12.0 * (static_cast<int>(date.year()) - 1970) + static_cast<unsigned>(date.month()) - 1;
}

double startOfMonth(double number) {
  if (!(std::abs(number) < 12 * lastDate / year)) return number * year / 12;
  constexpr auto epoch = std::chrono::year(1970) / 1 / 1;
  const std::chrono::sys_days first(epoch + std::chrono::months(static_cast<int>(number)));
  return static_cast<double>(first.time_since_epoch().count()) * day;
}

struct Month {
  explicit Month(double ordinal)
      : number(ordinal), extent{startOfMonth(ordinal), startOfMonth(ordinal + 1)} {}

  double position(double x) const { return number + (x - extent.min) / extent.length(); }

  double number;
  Extent extent;
};

}  // namespace

Cycle::Cycle(double period, bool temporal) : period_(period) {
  const double months = std::round(12 * period / year);
  if (temporal && std::abs(months * year / 12 - period) < 1e-9 * period) months_ = months;
}

double Cycle::position(double x) const {
  return months_ ? Month(monthNumber(x)).position(x) / *months_ : x / period_;
}

Column Cycle::positions(Values x) const {
  Column positions(x);
  if (!months_) {
    for (double& value : positions) value /= period_;
    return positions;
  }
  Month month(0);
  for (double& value : positions) {
    if (value < month.extent.min || value >= month.extent.max) month = Month(monthNumber(value));
    value = month.position(value) / *months_;
  }
  return positions;
}

double Cycle::xAt(double position) const {
  if (!months_) return position * period_;
  const Month month(std::floor(position * *months_));
  return std::round(mix(month.extent.min, month.extent.max, position * *months_ - month.number));
}

std::optional<double> gridStep(Values values) {
  if (values.size() < 2) return {};
  const std::size_t steps = values.size() - 1;
  std::array<double, 31> few{};
  for (std::size_t k = 0; k < few.size(); ++k) {
    const std::size_t i = std::uint64_t{2 * k + 1} * steps / (2 * few.size());
    few[k] = values[i + 1] - values[i];
  }
  const double perStep = 1 / median(few);

  double length = 0;
  double multiples = 0;
  double strays = 0;
  for (std::size_t i = 0; i < steps; ++i) {
    const double step = values[i + 1] - values[i];
    const double multiple = std::floor(step * perStep + 0.5);
    if (multiple > 0 && std::abs(step * perStep - multiple) < stepTolerance) {
      length += step;
      multiples += multiple;
    } else if (++strays > strayShare * static_cast<double>(steps)) {
      return {};
    }
  }
  return length / multiples;
}

}  // namespace kernreg::season
