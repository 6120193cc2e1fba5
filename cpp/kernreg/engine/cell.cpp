#include "kernreg/engine/cell.hpp"

#include <array>

namespace kernreg {

void addMoments(Values x, const Pair* masses, const double* factors, Frame frame, std::span<Pair> moments) {
  const double perUnit = frame.perUnit();
  const auto position = [&](std::size_t i) { return both((x[i] - frame.centre) * perUnit); };
  const auto mass = [&](std::size_t i) { return factors != nullptr ? masses[i] * factors[i] : masses[i]; };

  // Four points at a time, since each point's powers must wait for one another.
  std::size_t i = 0;
  for (; i + 4 <= x.size(); i += 4) {
    const std::array t{position(i), position(i + 1), position(i + 2), position(i + 3)};
    std::array term{mass(i), mass(i + 1), mass(i + 2), mass(i + 3)};
    for (Pair& moment : moments) {
      moment += (term[0] + term[1]) + (term[2] + term[3]);
      term = {term[0] * t[0], term[1] * t[1], term[2] * t[2], term[3] * t[3]};
    }
  }
  for (; i < x.size(); ++i) {
    const Pair t = position(i);
    Pair term = mass(i);
    for (Pair& moment : moments) {
      moment += term;
      term *= t;
    }
  }
}

void addShiftedMoments(std::span<const Pair> source, Frame from, Frame to, std::span<Pair> moments) {
  // The new variable is offset + ratio × t.
  const double perUnit = to.perUnit();
  const Pair offset = both((from.centre - to.centre) * perUnit);
  const double ratio = from.halfWidth * perUnit;

  const std::size_t count = std::min(source.size(), moments.size());
  std::array<Pair, mostMoments + 2> mixed;
  double power = 1;
  for (std::size_t k = 0; k < count; ++k, power *= ratio) mixed[k] = source[k] * power;
  mixed[count] = mixed[count + 1] = Pair{};

  // After j steps, mixed[k] = Σ mass × (offset + ratio t)ʲ (ratio t)ᵏ: Pascal's triangle, two rows a turn.
  const Pair offsetSquared = offset * offset;
  const Pair twiceOffset = offset + offset;
  for (std::size_t j = 0; j < moments.size(); j += 2) {
    Pair first = mixed[0];
    Pair second = mixed[1];
    moments[j] += first;
    if (j + 1 == moments.size()) break;
    moments[j + 1] += offset * first + second;
    const std::size_t needed = std::min(count, moments.size() - j - 2);
    for (std::size_t k = 0; k < needed; ++k) {
      const Pair third = mixed[k + 2];
      mixed[k] = offsetSquared * first + (twiceOffset * second + third);
      first = second;
      second = third;
    }
  }
}

}  // namespace kernreg
