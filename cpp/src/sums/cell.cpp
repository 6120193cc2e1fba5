#include "sums/cell.hpp"

#include <array>

namespace kernreg {

void addMoments(Values x, const Mass* masses, const double* factors, Frame frame, std::span<Mass> moments) {
  const double perUnit = frame.perUnit();
  const auto position = [&](std::size_t i) { return splat((x[i] - frame.centre) * perUnit); };
  const auto mass = [&](std::size_t i) { return factors != nullptr ? masses[i] * factors[i] : masses[i]; };

  // Four points at a time, since each point's powers must wait for one another.
  std::size_t i = 0;
  for (; i + 4 <= x.size(); i += 4) {
    const std::array t{position(i), position(i + 1), position(i + 2), position(i + 3)};
    std::array term{mass(i), mass(i + 1), mass(i + 2), mass(i + 3)};
    for (Mass& moment : moments) {
      moment += (term[0] + term[1]) + (term[2] + term[3]);
      term = {term[0] * t[0], term[1] * t[1], term[2] * t[2], term[3] * t[3]};
    }
  }
  for (; i < x.size(); ++i) {
    const Double2 t = position(i);
    Mass term = mass(i);
    for (Mass& moment : moments) {
      moment += term;
      term *= t;
    }
  }
}

void addShiftedMoments(std::span<const Mass> source, Frame from, Frame to, std::span<Mass> moments) {
  // The new variable is offset + ratio × t.
  const double perUnit = to.perUnit();
  const Double2 offset = splat((from.centre - to.centre) * perUnit);
  const double ratio = from.halfWidth * perUnit;

  const std::size_t count = std::min(source.size(), moments.size());
  std::array<Mass, maxMoments + 2> mixed;
  double power = 1;
  for (std::size_t k = 0; k < count; ++k, power *= ratio) mixed[k] = source[k] * power;
  mixed[count] = mixed[count + 1] = Mass{};

  // After j steps, mixed[k] = Σ mass × (offset + ratio t)ʲ (ratio t)ᵏ: Pascal's triangle, two rows a turn.
  const Double2 offsetSquared = offset * offset;
  const Double2 twiceOffset = offset + offset;
  for (std::size_t j = 0; j < moments.size(); j += 2) {
    Mass first = mixed[0];
    Mass second = mixed[1];
    moments[j] += first;
    if (j + 1 == moments.size()) break;
    moments[j + 1] += offset * first + second;
    const std::size_t needed = std::min(count, moments.size() - j - 2);
    for (std::size_t k = 0; k < needed; ++k) {
      const Mass third = mixed[k + 2];
      mixed[k] = offsetSquared * first + (twiceOffset * second + third);
      first = second;
      second = third;
    }
  }
}

}  // namespace kernreg
