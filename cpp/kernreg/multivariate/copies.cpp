#include "kernreg/multivariate/copies.hpp"

#include <map>
#include <numeric>

namespace kernreg {
namespace {

// Tied rows are copies when this share of them repeat the y of the first, and enough others remain.
constexpr double copiedShare = 0.9;
constexpr std::size_t fewestOriginals = 10;

}  // namespace

bool repeatsByChance(Values y) {
  constexpr int pairs = 1000;
  Random random(1);
  int equal = 0;
  for (int pair = 0; pair < pairs; ++pair) {
    const double first = y[random.below(y.size())];
    equal += first == y[random.below(y.size())];
  }
  return equal > pairs / 6;
}

std::vector<std::uint32_t> originalRows(const Dataset& data) {
  const auto before = [&x = data.x](std::uint32_t a, std::uint32_t b) {
    for (int j = 0; j < x.columns(); ++j) {
      if (x(a, j) != x(b, j)) return x(a, j) < x(b, j);
    }
    return false;
  };
  std::map<std::uint32_t, double, decltype(before)> firstY(before);
  std::vector<std::uint32_t> rows;
  for (std::uint32_t row = 0; row < data.size(); ++row) {
    const auto [site, isNew] = firstY.emplace(row, data.y[row]);
    if (isNew || site->second != data.y[row]) rows.push_back(row);
  }

  const auto copies = static_cast<double>(data.size() - rows.size());
  const auto tied = static_cast<double>(data.size() - firstY.size());
  if (copies < copiedShare * tied || firstY.size() < fewestOriginals || repeatsByChance(data.y)) {
    rows.resize(data.size());
    std::iota(rows.begin(), rows.end(), 0U);
  }
  return rows;
}

}  // namespace kernreg
